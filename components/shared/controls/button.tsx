import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { runWithErrorToast } from './toast';

interface Props {
  variant?: 'primary' | 'danger' | 'quiet' | 'link';
  icon?: LucideIcon;
  /** The tooltip. For a button that is only an icon, also its name. */
  title?: string;
  pressed?: boolean;
  disabled?: boolean;
  grow?: boolean;
  /** If it fails, the person is told why. */
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ variant: look, icon: Icon, title, pressed, disabled, grow, onClick, children }: Props) {
  return (
    <button
      type="button"
      class={['button', look, !children && 'icon', grow && 'grow'].filter(Boolean).join(' ')}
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
