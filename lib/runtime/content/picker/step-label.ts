import { shorten } from '../../../core/base/text';
import { collapseWhitespace } from '../../../page/dom/whitespace';
import { isGeneratedName } from '../../../page/selector-gen/simple-selectors';
import { controlLabel } from '../agent/controls';
import { DROP_DOWN } from '../agent/drop-down';

export const TYPED =
  'textarea, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=image], [type=reset], [type=file])';

/** Returns what the panel and the report call a step's element. A field is known by its label, and not by its value. */
export function stepLabelOf(element: Element): string {
  const label = [...((element as HTMLInputElement).labels?.[0]?.childNodes ?? [])]
    .filter((node) => !node.contains(element))
    .map((node) => node.textContent)
    .join('');
  const root = element.getRootNode() as Document | ShadowRoot;
  const labelledBy = (element.getAttribute('aria-labelledby') ?? '')
    .split(' ')
    .map((id) => root.getElementById(id))
    .find((each) => each && !element.contains(each))?.textContent;
  const named = ['aria-label', 'placeholder', 'name'].map((name) => element.getAttribute(name));
  const id = isGeneratedName(element.id) || /\d/.test(element.id) ? '' : element.id;
  const isField = element.matches(`select, ${DROP_DOWN}, ${TYPED}`);
  const words = isField ? [label, labelledBy, ...named, id] : [controlLabel(element), ...named, id];
  const fallback = element.matches(DROP_DOWN) ? 'drop-down' : element.localName;
  return shorten(words.map((each) => collapseWhitespace(each ?? '').replace(/:$/, '')).find(Boolean) ?? fallback, 40);
}
