import { shorten } from '../../lib/core/base/text';
import { pathOf } from '../../lib/core/url/address';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';

/** The link by which a run reaches a page type, with the item's other links a click away. */
export function OpenedBy({
  builder,
  type,
  from,
  indent,
}: {
  builder: PanelBuilder;
  type: string;
  from: string;
  indent: number;
}) {
  const { current, others } = builder.linkChoices.choicesFor(type, from);
  if (!current?.url) return null;
  return (
    <p class="opened-by row wrap" style={{ paddingLeft: `${indent + 9}px` }}>
      <span class="clip" title={current.url}>
        Opens {current.label && `“${shorten(current.label, 18)}”, `}
        {pathOf(current.url)}
      </span>
      {others.map((choice) => (
        <Button
          key={choice.selector}
          variant="link"
          title={choice.url}
          onClick={() => builder.linkChoices.switchTo(type, from, choice)}
        >
          Open “{choice.label}” instead
        </Button>
      ))}
    </p>
  );
}
