import { CornerDownRight, FileText, Repeat, Rows3, X } from 'lucide-preact';
import { Fragment } from 'preact';
import { count } from '../../lib/core/base/text';
import { singleStartAddress } from '../../lib/core/recipe/start';
import { withoutPage } from '../../lib/recipe-io/edit/changes';
import { shortAddress } from '../../lib/runtime/panel/describe-start';
import { goToPageType } from '../../lib/runtime/panel/open-tree-view';
import { pageMap } from '../../lib/runtime/panel/page-map';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';
import { OpenedBy } from './opened-by';

/** The recipe's page types as they link to each other. A click takes the tab to one. */
export function PageMap({ builder }: { builder: PanelBuilder }) {
  const entries = pageMap(builder.shownRecipe.value);
  if (entries.length < 2) return null;
  const start = singleStartAddress(builder.shownRecipe.value);
  return (
    <nav class="map" aria-label="Pages of the recipe">
      {entries.map(({ type, depth, from, isList, columns, hasLabels, hasNext: paged }) => {
        const takes = [columns > 0 && count(columns, 'column'), hasLabels && 'every label']
          .filter(Boolean)
          .join(' and ');
        const Icon = isList ? Rows3 : FileText;
        const remove = () => {
          const leaving = builder.editor.type.value;
          builder.change((recipe) => withoutPage(recipe, type), `“${type}” pages will not be opened.`);
          if (from && builder.editor.type.value !== leaving) goToPageType(builder, from);
        };
        return (
          <Fragment key={type}>
            <div class="row" style={{ paddingLeft: `${Math.max(0, depth - 1) * 18}px` }}>
              {depth > 0 && <CornerDownRight size={14} aria-hidden />}
              <button
                type="button"
                class="row grow place"
                title={`Go to the ${type} page`}
                aria-current={type === builder.editor.type.value && 'page'}
                onClick={() => {
                  builder.keepOffer();
                  goToPageType(builder, type);
                }}
              >
                <Icon size={14} aria-hidden />
                <b class="clip">{depth ? `Each ${type}` : `${type} page`}</b>
                <span class="soft grow clip">{takes || 'no columns yet'}</span>
                {paged && (
                  <span class="soft row">
                    <Repeat size={12} aria-hidden /> all pages
                  </span>
                )}
              </button>
              {depth > 0 && (
                <Button variant="quiet" icon={X} title={`Do not open the ${type} pages`} onClick={remove} />
              )}
            </div>
            {from === undefined && start && !builder.editor.isStartType.value && (
              <p class="opened-by start clip" title={start}>
                Run starts at {shortAddress(start)}
              </p>
            )}
            {from !== undefined && <OpenedBy builder={builder} type={type} from={from} indent={depth * 18} />}
          </Fragment>
        );
      })}
    </nav>
  );
}
