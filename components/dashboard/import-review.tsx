import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { actionsNamedBy } from '../../lib/core/recipe/actions';
import { typesLackingBody, withPost } from '../../lib/core/recipe/post';
import type { Post, Recipe } from '../../lib/core/recipe/schema';
import { inputLabelOf, stepsLackingText, withStepChanged } from '../../lib/core/recipe/typing-steps';
import type { Imported } from '../../lib/recipe-io/import/recipe-file';
import { reviewRecipe } from '../../lib/recipe-io/import/review';
import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';
import { Checkbox } from '../shared/controls/form-controls';
import { PostField } from '../shared/start/post-field';

interface Props {
  imported: Imported;
  /** Its position among the sitemaps of one file, such as "2 of 5". */
  place?: string;
  onAdd(recipe: Recipe, allowedActions: string[]): unknown;
  onSkip(): void;
  onClose(): void;
}

/** Shows what someone else's recipe would do, and asks for what it needs from the person. */
export function ImportReview({ imported: { recipe, notes }, place, onAdd, onSkip, onClose }: Props) {
  const [allowed, setAllowed] = useState<string[]>([]);
  const [words, setWords] = useState<Record<number, string>>({});
  const [bodies, setBodies] = useState<Record<string, Post | undefined>>({});
  const bodiless = typesLackingBody(recipe);
  const [actions, lacking] = [actionsNamedBy(recipe), stepsLackingText(recipe)];
  const changes = notes.length ? [{ topic: 'What differs', text: notes.join('\n'), unusual: true }] : [];
  const linesOf = (i: number) =>
    (words[i] ?? '')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);

  function add() {
    const filled = lacking.reduce((rest, { type, at, step }, i) => {
      const given = step.each === undefined ? { value: words[i] } : { values: linesOf(i) };
      return withStepChanged(rest, type, at, { ...given, ask: undefined });
    }, recipe);
    return onAdd(
      bodiless.reduce((rest, type) => withPost(rest, type, bodies[type]), filled),
      allowed,
    );
  }

  const buttons = (
    <>
      {place && <Button onClick={onSkip}>Skip</Button>}
      <Button
        variant="primary"
        disabled={lacking.some((_, i) => !linesOf(i).length) || bodiless.some((type) => !bodies[type])}
        onClick={add}
      >
        Add recipe
      </Button>
    </>
  );
  return (
    <Dialog title={`What “${recipe.name}” will do when you run it`} actions={buttons} onClose={onClose}>
      {place && <p class="soft">Sitemap {place}</p>}
      <dl class="review">
        {actions.length > 0 && (
          <Topic name="Actions" unusual>
            It seems to act on your account. A run leaves that undone unless you say yes.
            {actions.map((action) => (
              <Checkbox
                key={action}
                on={allowed.includes(action)}
                onChange={(on) => setAllowed(on ? [...allowed, action] : allowed.filter((each) => each !== action))}
              >
                Yes, allow “{action}”
              </Checkbox>
            ))}
          </Topic>
        )}
        {lacking.map(({ step }, i) => (
          <Topic key={i} name="Your words" unusual>
            <label class="stack">
              {`What to type into ${inputLabelOf(step)}${step.each === undefined ? '' : ', one a line'}`}
              <textarea
                rows={step.each === undefined ? 1 : 3}
                onInput={({ currentTarget }) => setWords({ ...words, [i]: currentTarget.value })}
              />
            </label>
          </Topic>
        ))}
        {bodiless.map((type) => (
          <Topic key={type} name="Your words" unusual>
            <PostField label={`What “${type}” posts`} onChange={(post) => setBodies({ ...bodies, [type]: post })} />
          </Topic>
        ))}
        {[...changes, ...reviewRecipe(recipe)].map(({ topic, text, unusual }) => (
          <Topic key={topic} name={topic} unusual={unusual}>
            {text}
          </Topic>
        ))}
      </dl>
    </Dialog>
  );
}

function Topic({ name, unusual, children }: { name: string; unusual?: boolean; children: ComponentChildren }) {
  return (
    <div class={unusual ? 'unusual' : undefined}>
      <dt class="row">
        {name}
        {unusual && <TriangleAlert size={14} aria-label="Check this" />}
      </dt>
      <dd>{children}</dd>
    </div>
  );
}
