import { FileUp } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './button';

interface Props {
  variant?: 'link';
  multiple?: boolean;
  disabled?: boolean;
  onFiles(first: File, more: File[]): unknown;
  children: ComponentChildren;
}

export function FileButton({ variant, multiple, disabled, onFiles, children }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant={variant}
        icon={variant ? undefined : FileUp}
        disabled={disabled}
        onClick={() => chooser.current?.click()}
      >
        {children}
      </Button>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          const [first, ...more] = input.files ?? [];
          if (first) onFiles(first, more);
          // Otherwise choosing the same file again, after correcting it, would fire no change event.
          input.value = '';
        }}
      />
    </>
  );
}
