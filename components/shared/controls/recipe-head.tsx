import { Redo2, Undo2 } from 'lucide-preact';
import type { Draft } from '../../../lib/runtime/panel/draft';
import { Button } from './button';
import { TextField } from './text-field';

export function RecipeTitle({ name, onRename }: { name: string; onRename(name: string): unknown }) {
  return (
    <h1 class="row grow">
      <TextField look="plain" label="Recipe name" value={name} onCommit={onRename} />
    </h1>
  );
}

export function UndoButtons({ draft, onTravel }: { draft: Draft; onTravel(way: 'past' | 'future'): unknown }) {
  return (
    <>
      <Button
        look="quiet"
        icon={Undo2}
        title="Undo"
        disabled={!draft.past.value.length}
        onClick={() => onTravel('past')}
      />
      <Button
        look="quiet"
        icon={Redo2}
        title="Redo"
        disabled={!draft.future.value.length}
        onClick={() => onTravel('future')}
      />
    </>
  );
}
