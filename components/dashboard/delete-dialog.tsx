import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';

interface Props {
  title: string;
  /** What goes with it. */
  consequence: string;
  onDelete(): Promise<void>;
  onClose(): void;
}

export function DeleteDialog({ title, consequence: loses, onDelete, onClose }: Props) {
  const actions = (
    <Button variant="danger" onClick={() => onDelete().finally(onClose)}>
      Delete for good
    </Button>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <p>{loses} This cannot be undone.</p>
    </Dialog>
  );
}
