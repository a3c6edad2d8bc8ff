import { TriangleAlert } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { readRecipe } from '../../lib/recipe/recipe-file';
import { reviewOf } from '../../lib/recipe/review';
import type { Recipe } from '../../lib/recipe/schema';
import { addRecipe } from '../../lib/store/recipes';
import { messageOf } from '../../lib/words';
import { Button } from '../shared/button';
import { Dialog } from '../shared/dialog';
import { FileButton } from '../shared/file-button';
import { dashboardHash } from '../shared/screens';
import { announce } from '../shared/toast';
import { JsonField } from './json-field';
import { type Incoming, incomingFiles } from './use-incoming';

interface Props {
  incoming: Incoming;
  onOffer(incoming: Incoming | undefined): void;
  onClose(): void;
}

/** Nothing is stored until the person has seen what the recipe would do. */
export function ImportDialog({ incoming, onOffer, onClose }: Props) {
  const [{ recipe, fault }, setRead] = useState<{ recipe?: Recipe; fault?: string }>({});
  const [text, setText] = useState('');

  useEffect(() => {
    const { source } = incoming;
    if (typeof source === 'string') setText(source);
    if (source === '') return setRead({});
    const name = source instanceof File ? `“${source.name}” was not imported.\n` : '';
    readRecipe(new Blob([source])).then(
      (found) => setRead({ recipe: found }),
      (error) => setRead({ fault: name + messageOf(error) }),
    );
  }, [incoming]);

  async function add(reviewed: Recipe) {
    const { id, name } = await addRecipe(reviewed);
    location.hash = dashboardHash(id);
    announce(`Added “${name}”.`);
    onOffer(incomingFiles(incoming.more ?? []));
  }

  if (recipe) {
    const actions = (
      <Button look="primary" onClick={() => add(recipe)}>
        Add recipe
      </Button>
    );
    return (
      <Dialog title={`What “${recipe.name}” will do when you run it`} actions={actions} onClose={onClose}>
        <dl class="review">
          {reviewOf(recipe).map(({ topic, says, unusual }) => (
            <div key={topic} class={unusual ? 'unusual' : undefined}>
              <dt class="row">
                {topic} {unusual && <TriangleAlert size={14} aria-label="Check this" />}
              </dt>
              <dd>{says}</dd>
            </div>
          ))}
        </dl>
      </Dialog>
    );
  }
  const actions = (
    <Button look="primary" disabled={!text.trim()} onClick={() => onOffer({ source: text })}>
      Review
    </Button>
  );
  return (
    <Dialog title="Import a recipe" actions={actions} onClose={onClose}>
      <div class="row">
        <FileButton multiple onFiles={(source, more) => onOffer({ source, more })}>
          Choose a file
        </FileButton>
        <span class="soft">or drop one here, or paste the recipe below.</span>
      </div>
      <JsonField text={text} fault={fault} onInput={setText} />
    </Dialog>
  );
}
