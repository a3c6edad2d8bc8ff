import { mount } from '../../components/shared/controls/mount';
import { RunWindowNotice } from '../../components/shared/run/run-window-notice';
import { background } from '../../lib/runtime/rpc/messages';

mount(<RunWindowNotice />);

// Chrome may restore this window after a crash, when the background has already looked for leftover windows.
void background.sendMessage('closeOrphanedWindows');
