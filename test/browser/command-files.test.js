// The command's handling of files and addresses, which needs Node and no Chrome.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { openFile } from '../../cli/output';
import { connectToRedis } from '../../cli/redis';
import { openFilesFolder } from '../../cli/saved-files';
import { OWNER_TAG, removeLeftovers } from '../../cli/temporary-files';

let folder;
const path = (name) => join(folder, name);
const read = (name) => readFileSync(path(name), 'utf8');
const contents = () =>
  Object.fromEntries(readdirSync(folder).flatMap((name) => (name[0] === '.' ? [] : [[name, read(name)]])));
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'gleaner-files-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

/** A table is whole if it is a letter, and otherwise has as many rows as it says. */
async function writeTables(tables, inputs = {}) {
  for (const table of tables.split(' ')) {
    const file = await openFile(path('t.csv'), inputs);
    await file.write(table);
    await file.commit(Number(table) ? { rows: Number(table) } : undefined).finally(file.discard);
  }
}

test.for([
  ['A B', 'B'],
  ['5', '5'],
  ['A 5', '5', 'A'],
  ['A 5 7 9', '9', 'A'],
  ['A 99 5 3 2', '2', 'A', '99'],
  ['A 5 B', 'B', 'A'],
  ['A 5 B 6 7', '7', 'B'],
])('after the tables %s, the best earlier ones are still there', async ([tables, now, previous, second]) => {
  await writeTables(tables);
  expect(contents()).toEqual({ 't.csv': now, 't.previous.csv': previous, 't.previous-2.csv': second });
});

test('the earlier table outlasts the removal of the incomplete one, and takes the place of no input', async () => {
  writeFileSync(path('t.previous.csv'), 'starts');
  const inputs = { 'the start file': path('t.previous.csv') };
  await writeTables('A 5', inputs);
  rmSync(path('t.csv'));
  await writeTables('6 7', inputs);
  expect(contents()).toEqual({ 't.csv': '7', 't.previous.csv': 'starts', 't.previous-2.csv': 'A' });
});

test.for([undefined, { rows: 1 }])(
  'a table that cannot take its name is kept under another (%j)',
  async (incomplete) => {
    writeFileSync(path('t.new.csv'), 'older');
    const file = await openFile(path('t.csv'), {});
    await file.write('rows');
    mkdirSync(path('t.csv'));
    await expect(file.commit(incomplete).finally(file.discard)).rejects.toThrow(`kept as ${path('t.new-2.csv')}.`);
    rmSync(path('t.csv'), { recursive: true });
    expect(contents()).toEqual({ 't.new.csv': 'older', 't.new-2.csv': 'rows' });
  },
);

test('a saved file replaces an earlier one only when it is whole, and for good only if its table is', async () => {
  async function run(picture, table) {
    const saved = await openFilesFolder(path('t.csv'), 'recipe.json');
    await saved.write({ name: '1.jpg', base64: btoa(picture), at: 0, isLast: false });
    const meanwhile = table === 'A' || read('t files/1.jpg');
    await saved.write({ name: '1.jpg', base64: btoa('!'), at: 1, isLast: true });
    await writeTables(table);
    await saved.close(!Number(table));
    const earlier = readdirSync(folder).includes('t.previous files') && read('t.previous files/1.jpg');
    return [meanwhile, read('t files/1.jpg'), earlier];
  }
  await run('a', 'A');
  expect(await run('b', 'B')).toEqual(['a!', 'b!', false]);
  expect(await run('c', '5')).toEqual(['b!', 'c!', 'b!']);
  expect(await run('d', '6')).toEqual(['c!', 'd!', 'b!']);
});

test('only what a dead command of this machine has left is removed', async () => {
  const [, machine] = OWNER_TAG.split('-');
  const owned = (pid, where = machine) => `gleaner-${where}-${pid}-0123abcd`;
  const { pid: dead } = spawnSync('true');
  const staying = [
    OWNER_TAG,
    owned(process.ppid),
    owned(dead, '00000000'),
    `${owned(dead)}.txt`,
    'gleaner-AbC123',
    'a.part',
  ];
  for (const name of [...staying, owned(dead)]) mkdirSync(path(`${name}/inner`), { recursive: true });
  writeFileSync(path(`t.csv.${owned(process.pid)}.part`), '');
  symlinkSync(path('a.part'), path(`u.csv.${owned(dead)}.part`));
  await removeLeftovers(folder);
  expect([readdirSync(folder), readdirSync(path('a.part'))]).toEqual([staying.sort(), ['inner']]);
});

test('rediss:// sends the server’s name, and no IP address as one', async () => {
  const names = [];
  const SNICallback = (name, answer) => answer(new Error(`No certificate for ${names.push(name) && name}.`));
  const server = createServer({ SNICallback }).listen(0, 'localhost');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { address, family, port } = server.address();
  for (const host of ['localhost', family === 'IPv6' ? `[${address}]` : address])
    await expect(connectToRedis(`rediss://:secret@${host}:${port}`)).rejects.toThrow(
      `Cannot use Redis at ${host}:${port}`,
    );
  expect(names).toEqual(['localhost']);
});
