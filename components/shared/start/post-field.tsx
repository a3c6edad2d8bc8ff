import { useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';
import { postText } from '../../../lib/core/recipe/post';
import type { Post } from '../../../lib/core/recipe/schema';
import { parseTypedPost } from '../../../lib/recipe-io/validate/check-post';
import { ErrorMessage } from '../controls/form-controls';

interface Props {
  label: string;
  initial?: Post;
  /** Gets no body while the text is empty or cannot be used. */
  onChange(post: Post | undefined): unknown;
}

/** Takes the body of a POST as it is copied from an API's manual or from DevTools. */
export function PostField({ label, initial, onChange }: Props) {
  const [text, setText] = useState(initial ? postText(initial) : '');
  const [error, setError] = useState<string>();

  function change(typed: string) {
    setText(typed);
    try {
      onChange(typed.trim() ? parseTypedPost(typed) : undefined);
      setError(undefined);
    } catch (error) {
      onChange(undefined);
      setError(messageOf(error));
    }
  }

  return (
    <>
      <label class="stack">
        {label}
        <textarea
          rows={4}
          spellcheck={false}
          placeholder="JSON, a GraphQL query, or q=lamp&page=1"
          value={text}
          onInput={({ currentTarget }) => change(currentTarget.value)}
        />
      </label>
      <ErrorMessage text={error} />
    </>
  );
}
