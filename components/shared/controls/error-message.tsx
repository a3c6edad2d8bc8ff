/** Why what was typed or chosen cannot be used. */
export function ErrorMessage({ text }: { text?: string }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
