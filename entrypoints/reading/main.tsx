import { mount } from '../../components/shared/controls/mount';
import { RunWindowNotice } from '../../components/shared/run/run-window-notice';
import { background } from '../../lib/runtime/rpc/messages';

mount(<RunWindowNotice />);

// Chrome may restore this window after a crash, later than the worker has looked for it.
void background.sendMessage('closeLeftWindows');
