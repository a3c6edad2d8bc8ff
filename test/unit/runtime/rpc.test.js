import { expect, onTestFinished, test } from 'vitest';
import { createRpcClient, messagePortRpc, serveRpc } from '../../../lib/core/base/rpc';
import { callMainWorld, serveMainWorld } from '../../../lib/runtime/rpc/main-world-bridge';
import { AGENT_ERRORS, VisitError, visitError } from '../../../lib/runtime/rpc/visit-error';

function openPorts() {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  return [messagePortRpc(port1), messagePortRpc(port2)];
}

function connect(api, errors) {
  const [near, far] = openPorts();
  serveRpc(far, api, errors);
  return createRpcClient(near, errors);
}

test('each call gets its own progress and result, in whatever order they end', async () => {
  const slow = Promise.withResolvers();
  const { call } = connect({
    slow: (_, report) => slow.promise.then(() => report('slow')).then(() => 'late'),
    double(n, report) {
      report('half');
      return 2 * n;
    },
  });
  const progress = [];
  const first = call('slow', undefined, (value) => progress.push(`first ${value}`));
  expect(await call('double', 4, (value) => progress.push(`second ${value}`))).toBe(8);
  slow.resolve();
  expect(await first).toBe('late');
  expect(progress).toEqual(['second half', 'first slow']);
});

test('an error keeps its name and message, and a result that cannot be sent is an error', async () => {
  const { call } = connect({
    thrown() {
      throw new RangeError('Too far');
    },
    rejected: () => Promise.reject(new DOMException('No room', 'QuotaExceededError')),
    uncloneable: async () => () => {},
  });
  await expect(call('thrown')).rejects.toMatchObject({ name: 'RangeError', message: 'Too far' });
  await expect(call('rejected')).rejects.toMatchObject({ name: 'QuotaExceededError', message: 'No room' });
  await expect(call('uncloneable')).rejects.toMatchObject({ name: 'DataCloneError' });
});

test('every error of an agent arrives as the problem of one visit', async () => {
  const { call } = connect(
    { refused: () => Promise.reject(visitError('action', 'Needs a yes')), broken: () => null.length },
    AGENT_ERRORS,
  );
  const [refused, broken] = await Promise.all(['refused', 'broken'].map((name) => call(name).catch((error) => error)));
  expect(refused).toBeInstanceOf(VisitError);
  expect(refused.end.problem).toEqual({ reason: 'action', message: 'Needs a yes' });
  expect(broken.end.problem.reason).toBe('unreadable');
});

test('closing rejects the pending calls and the later ones', async () => {
  const { call, close } = connect({ never: () => new Promise(() => {}) });
  const pending = call('never');
  const gone = new Error('Gone');
  close(gone);
  await expect(pending).rejects.toBe(gone);
  await expect(call('never')).rejects.toBe(gone);
});

test('calls go both ways over one port', async () => {
  const [near, far] = openPorts();
  serveRpc(near, { name: () => 'near' });
  serveRpc(far, { name: () => 'far' });
  const names = await Promise.all([near, far].map((port) => createRpcClient(port).call('name')));
  expect(names).toEqual(['far', 'near']);
});

test('the main world answers synchronously, and a page without the shim gives nothing', () => {
  expect(callMainWorld('tick')).toBeUndefined();
  serveMainWorld({ tick: () => ({ responses: [] }) });
  expect(callMainWorld('tick')).toEqual({ responses: [] });
});
