import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import { messageOf } from '../../../lib/core/base/words';

const SHOWN_MS = 3000;
const MS_A_LETTER = 50;

export interface Offer {
  says: string;
  act(): unknown;
}

const toast = signal<{ text: string; problem: boolean; offer?: Offer } | undefined>(undefined);

export function announce(text: string, stays = false, offer?: Offer): void {
  const own = { text, problem: false, offer };
  toast.value = own;
  if (!stays) setTimeout(() => toast.value === own && dismiss(), SHOWN_MS + MS_A_LETTER * text.length);
}

/** Does what the person asked, at once, so that it still counts as their gesture. A failure stays until dismissed. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast.value = { text: messageOf(error), problem: true };
  }
}

export function dismiss() {
  toast.value = undefined;
}

export function Toast() {
  const { text, problem, offer } = toast.value ?? {};
  return (
    <div role="status">
      {text && (
        <div class={problem ? 'toast row problem' : 'toast row'}>
          <span class="grow">
            {text}{' '}
            {offer && (
              <button type="button" class="button link" onClick={() => attempt(offer.act)}>
                {offer.says}
              </button>
            )}
          </span>
          <button type="button" class="button quiet icon" aria-label="Dismiss" onClick={dismiss}>
            <X size={15} aria-hidden />
          </button>
        </div>
      )}
    </div>
  );
}
