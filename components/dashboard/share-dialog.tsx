import { useState } from 'preact/hooks';
import type { Recipe } from '../../lib/core/recipe/schema';
import type { PersonalPart } from '../../lib/runtime/panel/personal-parts';
import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';
import { Checkbox } from '../shared/controls/form-controls';

interface Props {
  recipe: Recipe;
  parts: PersonalPart[];
  /** The label of the button that shares the recipe. */
  confirmLabel: string;
  onShare(recipe: Recipe): unknown;
  onClose(): void;
}

/** Shows the personal parts of a recipe before it is shared, and lets the person leave them out. */
export function ShareDialog({ recipe, parts, confirmLabel, onShare, onClose }: Props) {
  const [unwanted, setUnwanted] = useState<number[]>([]);
  async function share() {
    await onShare(parts.reduce((rest, part, i) => (unwanted.includes(i) ? part.leaveOut(rest) : rest), recipe));
    onClose();
  }
  const actions = (
    <Button variant="primary" onClick={share}>
      {confirmLabel}
    </Button>
  );
  return (
    <Dialog title={`Share “${recipe.name}”`} actions={actions} onClose={onClose}>
      <p>
        It holds no rows, cookies or passwords, but it does hold these. Untick what the other person should not get.
      </p>
      <ul class="personal">
        {parts.map(({ label, values, dependsOn }, i) => {
          const isOut = unwanted.includes(i) || (dependsOn !== undefined && unwanted.includes(dependsOn));
          return (
            <li key={i}>
              <Checkbox
                on={!isOut}
                onChange={(on) =>
                  setUnwanted(on ? unwanted.filter((each) => each !== i && each !== dependsOn) : [...unwanted, i])
                }
              >
                {label}
              </Checkbox>
              <p class="soft">{values}</p>
            </li>
          );
        })}
      </ul>
      <p class="soft">Gleaner asks them for their own address or words in place of what you leave out.</p>
    </Dialog>
  );
}
