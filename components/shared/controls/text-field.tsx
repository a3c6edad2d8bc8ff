import { useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';
import { ErrorMessage } from './form-controls';

interface Props {
  label: string;
  value: string;
  variant?: 'plain' | 'code';
  /** Gets the trimmed text at Enter, or when the field is left. If it throws, the field says why and keeps the text. */
  onCommit(text: string): unknown;
}

export function TextField({ label, value, variant, onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const reset = () => {
    setTyped(undefined);
    setError(undefined);
  };

  async function commit(text: string) {
    try {
      if (text && text !== value) await onCommit(text);
      reset();
    } catch (error) {
      setError(messageOf(error));
    }
  }

  return (
    <div class="stack grow">
      <input
        type="text"
        class={variant}
        aria-label={label}
        aria-invalid={!!error}
        title={label}
        spellcheck={false}
        value={typed ?? value}
        onFocus={({ currentTarget }) => variant !== 'code' && currentTarget.select()}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => commit(currentTarget.value.trim())}
        onKeyDown={({ key }) => key === 'Escape' && reset()}
      />
      <ErrorMessage text={error} />
    </div>
  );
}
