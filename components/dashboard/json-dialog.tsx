import { useState } from 'preact/hooks';
import { messageOf } from '../../lib/core/base/errors';
import type { SavedRecipe } from '../../lib/core/model/records';
import { assertRecipeSize } from '../../lib/core/recipe/recipe-error';
import { saveRecipe } from '../../lib/data/store/recipes';
import { parseRecipe, recipeToJson } from '../../lib/recipe-io/validate/parse';
import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';
import { JsonField } from './json-field';

export function JsonDialog({ saved, onClose }: { saved: SavedRecipe; onClose(): void }) {
  const [text, setText] = useState(() => recipeToJson(saved.recipe));
  const [error, setError] = useState<string>();

  async function save() {
    try {
      assertRecipeSize(text.length);
      const recipe = parseRecipe(text);
      // The stored examples are dropped when the start changes, because they belong to the old addresses.
      const moved = JSON.stringify(recipe.start) !== JSON.stringify(saved.recipe.start);
      await saveRecipe(saved.id, moved ? { recipe, examples: {} } : { recipe });
      onClose();
    } catch (error) {
      setError(`Nothing was changed.\n${messageOf(error)}`);
    }
  }

  const actions = (
    <Button variant="primary" onClick={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="Edit as JSON" actions={actions} onClose={onClose}>
      <JsonField tall text={text} error={error} onInput={setText} />
    </Dialog>
  );
}
