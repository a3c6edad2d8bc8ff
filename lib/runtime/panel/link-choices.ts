import { batch, signal } from '@preact/signals';
import { unusedName } from '../../core/base/text';
import { findPageType, linksIn } from '../../core/recipe/scopes';
import { sampleLinks } from '../../engine/preview/samples';
import { pageNameFor, withLink, withoutLinksTo } from '../../page/propose/edit-page';
import type { LinkChoice, OpenedLink } from '../../page/propose/proposal';
import { withPage } from '../../recipe-io/edit/changes';
import type { PanelBuilder } from './panel-builder';

/** Which link opens each page type, and which others its items have. */
export class LinkChoices {
  private readonly known = signal<ReadonlyMap<string, OpenedLink>>(new Map());

  constructor(private readonly bench: PanelBuilder) {}

  /** Takes the tab to a page that has just been linked to. */
  enter(opening: OpenedLink): void {
    this.known.value = new Map(this.known.value).set(opening.type, opening);
    this.bench.go({ type: opening.type, url: opening.url });
  }

  /** A link that was picked in an earlier sitting is known only by where it leads. */
  of(type: string, from: string): { current?: Partial<LinkChoice>; others: LinkChoice[] } {
    const recipe = this.bench.shown.value;
    const link = linksIn(findPageType(recipe, from) ?? {}).find(({ to }) => to === type);
    const choices = this.known.value.get(type)?.choices ?? [];
    const current = choices.find(({ selector }) => selector === link?.selector);
    if (current) return { current, others: choices.filter((each) => each !== current) };
    return { current: sampleLinks(recipe, this.bench.samples.value).find((lead) => lead.type === type), others: [] };
  }

  /** Opens another of the item's links. Its page is another kind, so what was picked on the first one goes. */
  change(type: string, from: string, { selector, label, url }: LinkChoice): void {
    const { bench } = this;
    const opening = this.known.value.get(type);
    const recipe = bench.draft.recipe.value;
    const page = findPageType(recipe, from);
    if (!opening || !page) return;
    const { [type]: _, ...pages } = recipe.pages;
    const to = unusedName(pageNameFor(url), Object.keys(pages));
    const linked = withLink(page, opening.path, { selector, to });
    batch(() => {
      bench.wantedType.value = from;
      bench.changeOwn(() => withPage({ ...recipe, pages }, from, to === type ? linked : withoutLinksTo(linked, type)));
      this.enter({ ...opening, type: to, label, url });
      bench.notice.value = { text: `The run will open each link like “${label}”.` };
    });
  }
}
