import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';

interface Props {
  title: string;
  /** What else is deleted with it. */
  consequence: string;
  onDelete(): Promise<void>;
  onClose(): void;
}

export function DeleteDialog({ title, consequence, onDelete, onClose }: Props) {
  const actions = (
    <Button variant="danger" onClick={() => onDelete().finally(onClose)}>
      Delete for good
    </Button>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <p>{consequence} This cannot be undone.</p>
    </Dialog>
  );
}
