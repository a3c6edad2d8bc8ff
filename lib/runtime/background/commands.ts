import { fromOwnPages, type WorkerProtocol, worker } from '../rpc/messages';
import { refreshCompared } from './after-run';
import { addPage } from './by-hand';
import { downloadRun } from './download';
import { look } from './look';
import { closeLeftWindows } from './readers/live/own-window';
import { hearWorker } from './readers/remote-reader';
import { runErrand } from './readers/run-errand';
import { refreshRows } from './refresh';
import { deleteRecipe, deleteRun, haltRun, whenIdle } from './runner';
import { forgetWish, wishForRun } from './wishes';

type Name = keyof WorkerProtocol;
type Commands = { [N in Name]: (...data: Parameters<WorkerProtocol[N]>) => Promise<ReturnType<WorkerProtocol[N]>> };

const COMMANDS: Commands = {
  run: wishForRun,
  look,
  addPage,
  closeLeftWindows,
  forgetWish,
  wake: async () => {},
  pauseRun: (id) => haltRun(id, 'paused'),
  stopRun: (id) => haltRun(id, 'stopped'),
  deleteRun,
  deleteRecipe,
  refreshRows: (id) => whenIdle(id).then(() => refreshRows(id)),
  refreshCompared: ({ id, since }) => refreshCompared(id, since),
  hearWorker,
  runErrand,
  downloadRun,
};

/** All that the worker can be asked, behind one guard. A command waits until `ready`. */
export function serveCommands(ready: Promise<unknown>): void {
  for (const [name, command] of Object.entries(COMMANDS))
    worker.onMessage(
      name as Name,
      fromOwnPages((data) => ready.then(() => command(data as never) as never)),
    );
}
