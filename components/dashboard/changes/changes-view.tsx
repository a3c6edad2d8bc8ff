import { Download, SlidersHorizontal } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { WEB_SCRAPER } from '../../../lib/core/base/formats';
import { count, dateAndTime } from '../../../lib/core/base/words';
import { SORTS, type Sort } from '../../../lib/core/model/change-counts';
import type { Run } from '../../../lib/core/model/records';
import { MOST_SHOWN } from '../../../lib/data/compare/changes';
import { hasChanges, keyWords, tallyWords } from '../../../lib/data/compare/tally';
import { askView } from '../../../lib/data/download/ask-worker';
import { saveBlob } from '../../../lib/data/download/save-file';
import { db } from '../../../lib/data/store/database';
import { isBefore } from '../../../lib/data/store/runs';
import { worker } from '../../../lib/runtime/rpc/messages';
import { Button } from '../../shared/controls/button';
import { Fault } from '../../shared/controls/fault';
import { Select } from '../../shared/controls/select';
import { useLive } from '../../shared/controls/use-live';
import { useResult } from '../../shared/controls/use-result';
import { announceDownload, lastFormat } from '../../shared/run/actions';
import { ChangesTable } from './changes-table';
import { CompareDialog } from './compare-dialog';
import './watch.css';

/** A run against an earlier one of its recipe's `others`, which are newest first. The children begin its toolbar. */
export function ChangesView({ run, others, children }: { run: Run; others: Run[]; children: ComponentChildren }) {
  const { id, state } = run;
  const [wanted, choose] = useState<number>();
  const [only, setOnly] = useState<Sort>();
  const [isChoosing, setChoosing] = useState(false);
  const earlier = others.filter((each) => isBefore(each, run));
  const base =
    earlier.find((each) => each.id === wanted) ??
    earlier.find((each) => each.state === 'finished' && !each.trial) ??
    earlier[0];
  const rules = useLive(async () => {
    const { key, compare } = (await db.recipes.get(run.recipeId))?.recipe ?? {};
    return JSON.stringify([key, compare]);
  }, [id]);
  const { value: changes, fault } = useResult(async () => {
    if (!base || !rules || state === 'running') return;
    await worker.sendMessage('refreshCompared', { id, since: base.id });
    return askView('changes', { id, baseId: base.id });
  }, [id, state, base?.id, rules]);
  const sorts = SORTS.filter((sort) => changes?.tally[sort]);

  async function download(baseId: number) {
    const format = lastFormat.get() in WEB_SCRAPER ? 'csv' : lastFormat.get();
    const { blob, ...file } = await askView('changesFile', { id, baseId, format });
    await saveBlob(blob, file.name);
    announceDownload(file);
  }

  const waiting = !base
    ? others.length
      ? 'This is the first run. Choose a later one to see what has changed.'
      : 'Run it again later, and what has changed will be here.'
    : state === 'running'
      ? 'The changes will be here when the run has ended.'
      : 'Comparing…';
  return (
    <>
      <div class="views row wrap">
        {children}
        <span class="grow" />
        {base && (
          <>
            <Select
              label="Compare with"
              value={String(base.id)}
              options={earlier.map((each) => [
                String(each.id),
                `Since ${dateAndTime(each.startedAt)} · ${each.trial ? 'trial' : count(each.table.rows, 'row')}`,
              ])}
              onChange={(value) => choose(Number(value))}
            />
            <Button look="quiet" icon={SlidersHorizontal} disabled={!changes} onClick={() => setChoosing(true)}>
              What to compare
            </Button>
            <Button icon={Download} disabled={!changes || !hasChanges(changes.tally)} onClick={() => download(base.id)}>
              Download changes
            </Button>
          </>
        )}
      </div>
      <Fault text={fault} />
      {changes ? (
        <>
          <div class="row wrap">
            <h2 class="tally" aria-live="polite">
              {tallyWords(changes.tally)}
            </h2>
            <span class="soft grow">Rows are matched by {keyWords(changes.key)}.</span>
            {sorts.length > 1 && (
              <Select<Sort | ''>
                label="Show"
                value={only ?? ''}
                options={[['', 'All changes'], ...sorts.map((sort): [Sort, string] => [sort, `Only ${sort}`])]}
                onChange={(sort) => setOnly(sort || undefined)}
              />
            )}
          </div>
          {sorts.length > 0 && (
            <ChangesTable run={run} {...changes} sorts={only && sorts.includes(only) ? [only] : sorts} />
          )}
          {sorts.some((sort) => (changes.tally[sort] ?? 0) > MOST_SHOWN) && (
            <p class="soft">The first {MOST_SHOWN} of each sort are shown. The download has all.</p>
          )}
        </>
      ) : (
        !fault && <p class="welcome card soft">{waiting}</p>
      )}
      {isChoosing && changes && <CompareDialog run={run} chosen={changes} onClose={() => setChoosing(false)} />}
    </>
  );
}
