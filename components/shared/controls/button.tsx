import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { runWithErrorToast } from './toast';

interface Props {
  variant?: 'primary' | 'danger' | 'quiet' | 'link';
  icon?: LucideIcon;
  /** The tooltip, which is also the accessible name of a button that has only an icon. */
  title?: string;
  pressed?: boolean;
  disabled?: boolean;
  grow?: boolean;
  /** An error that it throws is shown in a toast. */
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ variant, icon: Icon, title, pressed, disabled, grow, onClick, children }: Props) {
  return (
    <button
      type="button"
      class={['button', variant, !children && 'icon', grow && 'grow'].filter(Boolean).join(' ')}
      title={title}
      aria-label={children ? undefined : title}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => runWithErrorToast(onClick)}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}
