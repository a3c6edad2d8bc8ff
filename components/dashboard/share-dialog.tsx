import { useState } from 'preact/hooks';
import type { Recipe } from '../../lib/core/recipe/schema';
import type { PersonalPart } from '../../lib/runtime/panel/personal-parts';
import { Button } from '../shared/controls/button';
import { Checkbox } from '../shared/controls/checkbox';
import { Dialog } from '../shared/controls/dialog';

interface Props {
  recipe: Recipe;
  parts: PersonalPart[];
  /** The words on the button that shares it. */
  says: string;
  onShare(recipe: Recipe): unknown;
  onClose(): void;
}

/** Shows what a recipe holds of the person's own before it goes to someone else. */
export function ShareDialog({ recipe, parts, says, onShare, onClose }: Props) {
  const [unwanted, setUnwanted] = useState<number[]>([]);
  async function share() {
    await onShare(parts.reduce((rest, part, i) => (unwanted.includes(i) ? part.leaveOut(rest) : rest), recipe));
    onClose();
  }
  const actions = (
    <Button variant="primary" onClick={share}>
      {says}
    </Button>
  );
  return (
    <Dialog title={`Share “${recipe.name}”`} actions={actions} onClose={onClose}>
      <p>
        It holds no rows, cookies or passwords, but it does hold these. Untick what the other person should not get.
      </p>
      <ul class="personal">
        {parts.map(({ what, values, goesWith }, i) => {
          const isOut = unwanted.includes(i) || (goesWith !== undefined && unwanted.includes(goesWith));
          return (
            <li key={i}>
              <Checkbox
                on={!isOut}
                onChange={(on) =>
                  setUnwanted(on ? unwanted.filter((each) => each !== i && each !== goesWith) : [...unwanted, i])
                }
              >
                {what}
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
