import { Sparkles } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Recipe } from '../../../lib/core/recipe/schema';
import type { Derivation } from '../../../lib/engine/rows/derive';
import { withColumnSetup } from '../../../lib/runtime/panel/column-setup';
import { Button } from '../controls/button';
import { CleanDialog } from './clean-dialog';

interface Props {
  recipe: Recipe;
  name: string;
  /** What the preview's rows were made of. */
  derivation?: Derivation;
  onChange(change: (recipe: Recipe) => Recipe): void;
}

/** Opens the cleaning dialog in a builder, with the values of its preview. */
export function CleanButton({ recipe, name, derivation, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={Sparkles}
        title="Clean and convert"
        disabled={!derivation}
        onClick={() => setOpen(true)}
      />
      {isOpen && derivation && (
        <CleanDialog
          recipe={recipe}
          name={name}
          derivation={() => derivation}
          onApply={(setup) => onChange((old) => withColumnSetup(old, name, setup))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
