import { Reading } from '../../components/run/reading';
import { mount } from '../../components/shared/mount';
import { worker } from '../../lib/messages';

mount(<Reading />);

// Chrome may restore this window after a crash, later than the worker has looked for it.
void worker.sendMessage('closeLeftWindows');
