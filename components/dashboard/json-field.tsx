import { ErrorMessage } from '../shared/controls/error-message';

interface Props {
  text: string;
  fault?: string;
  tall?: boolean;
  onInput(text: string): void;
}

/** A recipe's JSON to type or paste into, with what is wrong with it. */
export function JsonField({ text, fault, tall, onInput }: Props) {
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
      <ErrorMessage text={fault} />
    </>
  );
}
