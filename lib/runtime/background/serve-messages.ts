import { type BackgroundProtocol, background, onlyFromExtensionPages } from '../rpc/messages';
import { refreshCompared } from './after-run';
import { addPageByHand } from './by-hand';
import { saveRunToDownloads } from './download';
import { readForDraft, readOnce } from './read-once';
import { closeLeftWindows } from './readers/live/run-window';
import { runRemoteJob } from './readers/remote-jobs';
import { handleRemoteCall } from './readers/remote-reader';
import { refreshRows } from './refresh';
import { cancelRunRequest, requestRun } from './run-requests';
import { deleteRecipe, deleteRun, haltRun, whenIdle } from './runner';

type Name = keyof BackgroundProtocol;
type Commands = {
  [N in Name]: (...data: Parameters<BackgroundProtocol[N]>) => Promise<ReturnType<BackgroundProtocol[N]>>;
};

const COMMANDS: Commands = {
  run: requestRun,
  look: readOnce,
  readForDraft,
  addPage: addPageByHand,
  closeLeftWindows,
  forgetWish: cancelRunRequest,
  wake: async () => {},
  pauseRun: (id) => haltRun(id, 'paused'),
  stopRun: (id) => haltRun(id, 'stopped'),
  deleteRun,
  deleteRecipe,
  refreshRows: (id) => whenIdle(id).then(() => refreshRows(id)),
  refreshCompared: ({ id, since }) => refreshCompared(id, since),
  hearWorker: handleRemoteCall,
  runErrand: runRemoteJob,
  downloadRun: saveRunToDownloads,
};

/** All that the worker can be asked, behind one guard. A command waits until `ready`. */
export function serveMessages(ready: Promise<unknown>): void {
  for (const [name, command] of Object.entries(COMMANDS))
    background.onMessage(
      name as Name,
      onlyFromExtensionPages((data) => ready.then(() => command(data as never) as never)),
    );
}
