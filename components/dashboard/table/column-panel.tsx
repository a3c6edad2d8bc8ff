import { ArrowDownWideNarrow, ArrowUpNarrowWide, EyeOff, FileDown, Image, Sparkles, X } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Run } from '../../../lib/core/model/records';
import { META_COLUMNS } from '../../../lib/core/recipe/field';
import type { Filter } from '../../../lib/core/recipe/schema';
import { askView } from '../../../lib/data/download/ask-worker';
import type { Profile } from '../../../lib/data/query/profile';
import type { View } from '../../../lib/data/query/view';
import { db } from '../../../lib/data/store/database';
import { isUnderWay } from '../../../lib/data/store/runs';
import { derivationOf } from '../../../lib/data/store/table';
import { columnNamed } from '../../../lib/engine/rows/layout';
import { withSetup } from '../../../lib/runtime/panel/column-setup';
import { CleanDialog } from '../../shared/clean/clean-dialog';
import { FilterForm } from '../../shared/clean/filter-form';
import { Button } from '../../shared/controls/button';
import { useLive } from '../../shared/controls/use-live';
import { useResult } from '../../shared/controls/use-result';
import './column-panel.css';
import { ColumnProfile } from './column-profile';
import { applyRules, saveFilesOf } from './rules';

interface Props {
  run: Run;
  name: string;
  view: View;
  onView(change: Partial<View>): void;
  asPictures: boolean;
  onPictures(on: boolean): void;
  onHide?(): void;
  onClose(): void;
}

export function ColumnPanel({ run, name, view, onView, asPictures, onPictures, onHide, onClose }: Props) {
  const { id, table } = run;
  const at = table.columns.indexOf(name);
  const recipe = useLive(() => db.runRecipes.get(id), [id])?.recipe;
  const [isCleaning, setCleaning] = useState(false);
  const panel = useRef<HTMLElement>(null);
  // While a run goes on, the last profile stays until the next is there.
  const profile = useRef<Profile>(undefined);
  profile.current =
    useResult(() => askView('profile', { run, column: name }), [table.builtAt]).value ?? profile.current;
  useLayoutEffect(() => panel.current?.querySelector<HTMLElement>('[aria-pressed]')?.focus(), []);
  const column = recipe && columnNamed(recipe, name);
  const isOwn = !!column && !column.filesOf && !META_COLUMNS.some((meta) => meta === name);
  const hasAddresses = isOwn && profile.current?.areAddresses;
  const filterBy = (filter?: Filter) =>
    onView({ filters: [...view.filters.filter((each) => each.column !== name), ...(filter ? [filter] : [])] });
  const sortButton = (down: boolean) => {
    const isOn = view.sort?.column === name && view.sort.down === down;
    return (
      <Button
        grow
        icon={down ? ArrowDownWideNarrow : ArrowUpNarrowWide}
        pressed={isOn}
        onClick={() => onView({ sort: isOn ? undefined : { column: name, down } })}
      >
        {down ? 'Sort down' : 'Sort up'}
      </Button>
    );
  };

  return (
    <aside
      ref={panel}
      class="column-panel card stack"
      aria-label={`Column ${name}`}
      onKeyDown={({ key }) => key === 'Escape' && !isCleaning && onClose()}
    >
      <div class="row">
        <h2 class="clip grow">{name}</h2>
        {onHide && <Button look="quiet" icon={EyeOff} title="Hide this column" onClick={() => [onHide(), onClose()]} />}
        <Button look="quiet" icon={X} title="Close" onClick={onClose} />
      </div>
      <div class="row">
        {sortButton(false)}
        {sortButton(true)}
      </div>
      <FilterForm
        label="Show rows where it"
        column={name}
        filter={view.filters.find((each) => each.column === name)}
        onChange={filterBy}
      />
      {isOwn && (
        <Button icon={Sparkles} onClick={() => setCleaning(true)}>
          Clean and convert
        </Button>
      )}
      {hasAddresses && (
        <div class="row">
          <Button
            grow
            icon={Image}
            pressed={asPictures}
            title="They are loaded from their sites"
            onClick={() => onPictures(!asPictures)}
          >
            Pictures
          </Button>
          <Button
            grow
            icon={FileDown}
            disabled={isUnderWay(run)}
            title="Into a folder under Downloads, with their names in the rows"
            onClick={() => saveFilesOf(run, name)}
          >
            Save files
          </Button>
        </div>
      )}
      <ColumnProfile
        filled={table.filled[at] ?? 0}
        rows={table.rows}
        profile={profile.current}
        onFilter={(filter) => filterBy({ column: name, ...filter })}
      />
      {isCleaning && recipe && (
        <CleanDialog
          recipe={recipe}
          name={name}
          derivation={() => derivationOf(run, recipe)}
          odd={table.kept.find((each) => each.column === name)?.examples}
          onApply={(setup) => applyRules(run, (old) => withSetup(old, name, setup))}
          onClose={() => setCleaning(false)}
        />
      )}
    </aside>
  );
}
