import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import { messageOf } from '../../../lib/core/base/errors';

const SHOWN_MS = 3000;
const PER_CHARACTER_MS = 50;

export interface ToastAction {
  label: string;
  run(): unknown;
}

const toast = signal<{ text: string; problem: boolean; offer?: ToastAction } | undefined>(undefined);

export function showToast(text: string, stays = false, offer?: ToastAction): void {
  const own = { text, problem: false, offer };
  toast.value = own;
  if (!stays) setTimeout(() => toast.value === own && dismissToast(), SHOWN_MS + PER_CHARACTER_MS * text.length);
}

/** Runs the action synchronously, so that it still counts as a user gesture. An error stays on show until dismissed. */
export async function runWithErrorToast(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast.value = { text: messageOf(error), problem: true };
  }
}

export function dismissToast() {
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
              <button type="button" class="button link" onClick={() => runWithErrorToast(offer.run)}>
                {offer.label}
              </button>
            )}
          </span>
          <button type="button" class="button quiet icon" aria-label="Dismiss" onClick={dismissToast}>
            <X size={15} aria-hidden />
          </button>
        </div>
      )}
    </div>
  );
}
