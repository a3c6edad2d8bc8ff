import { mount } from '../../components/shared/controls/mount';
import { Reading } from '../../components/shared/run/reading';
import { worker } from '../../lib/runtime/rpc/messages';

mount(<Reading />);

// Chrome may restore this window after a crash, later than the worker has looked for it.
void worker.sendMessage('closeLeftWindows');
