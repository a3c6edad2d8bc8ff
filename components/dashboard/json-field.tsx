import { ErrorMessage } from '../shared/controls/form-controls';

interface Props {
  text: string;
  error?: string;
  tall?: boolean;
  onInput(text: string): void;
}

/** A field for a recipe's JSON, with its validation error. */
export function JsonField({ text, error, tall, onInput }: Props) {
  return (
    <>
      <textarea
        class={tall ? 'code tall' : 'code'}
        rows={10}
        aria-label="Recipe as JSON"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <ErrorMessage text={error} />
    </>
  );
}
