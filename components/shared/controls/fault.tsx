/** Why what was typed or chosen cannot be used. */
export function Fault({ text }: { text?: string }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
