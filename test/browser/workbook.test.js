import { writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { xlsxWriter } from '../../lib/engine/export/xlsx';
import { commandFolder } from '../support/command.js';
import { sheetsIn } from '../support/workbook.js';

const folder = commandFolder();
afterAll(folder.remove);

function readBack(columns, types, pieces, rowsASheet) {
  const longest = columns.map((_, i) => Math.max(0, ...pieces.flat().map((row) => String(row[i]).length)));
  const writer = xlsxWriter({ columns, types, longest }, rowsASheet);
  writeFileSync(folder.path('a.xlsx'), Buffer.concat([writer.head(), ...pieces.map(writer.rows), writer.tail()]));
  return { sheets: sheetsIn(folder.path('a.xlsx')), notes: writer.notes() };
}

test('numbers and dates are real, and all else is text as it was', () => {
  const texts = ['=1+1', '007', ' <a> & "b" ', 'x\r\ny\t家😀', 'bell\u0007', '_x0041_', '2026-03-07'];
  const numbers = [1299.5, -0.5, 4006381333931, 1234567890123456, 'ask', null, [1, 2]];
  const dates = ['2026-03-07', '2026-03-07T14:30', '2026-03-07T10:00:00-05:00', '1850-01-01', '2026-03', 'soon', null];
  const { sheets, notes } = readBack(
    ['=a', 'n', 'd'],
    ['text', 'number', 'date'],
    [texts.map((text, i) => [text, numbers[i], dates[i]])],
  );
  const [header, ...rows] = sheets[0];
  expect([header, notes]).toEqual([['=a', 'n', 'd'], []]);
  expect(rows.map(([text]) => text)).toEqual(texts);
  expect(rows.map((row) => row[1])).toEqual([1299.5, -0.5, 4006381333931, '1234567890123456', 'ask', null, '1\n2']);
  expect(rows.map((row) => row[2])).toMatchObject([
    ...['00:00', '14:30', '10:00'].map((time) => ({ date: `2026-03-07T${time}:00` })),
    ...dates.slice(3),
  ]);
});

test('a time keeps its own day and clock, and its format names the zone', () => {
  const times = ['2026-03-03T23:30-05:00', '2026-03-03T00:30:00+09:00', '2026-03-03T23:30:00.000Z', '2026-02-31'];
  expect(readBack(['d'], ['date'], [times.map((time) => [time])]).sheets[0].flat()).toEqual([
    'd',
    { date: '2026-03-03T23:30:00', zone: '-05:00' },
    { date: '2026-03-03T00:30:00', zone: '+09:00' },
    { date: '2026-03-03T23:30:00', zone: 'UTC' },
    '2026-02-31',
  ]);
});

test('rows past a sheet’s limit go on in the next', () => {
  const { sheets, notes } = readBack(['n'], ['number'], [[[1], [2], [3]], [[4]], []], 3);
  expect(sheets.map((rows) => rows.flat())).toEqual([
    ['n', 1, 2],
    ['n', 3, 4],
  ]);
  expect(notes).toEqual(['The rows fill 2 sheets, since one holds 2.']);
});

test('a text past a cell’s limit goes on in the next columns, and no emoji is cut in two', () => {
  const text = `a${'😀'.repeat(35_000)}`;
  const { sheets, notes } = readBack(
    ['t', 'n'],
    [],
    [
      [
        [text, 1],
        ['short', 2],
      ],
    ],
  );
  const [header, long, short] = sheets[0];
  expect([header, short]).toEqual([
    ['t', 't (part 2)', 't (part 3)', 'n'],
    ['short', null, null, 2],
  ]);
  expect([long.slice(0, 3).join('') === text, long.every((part) => String(part).length <= 32_767)]).toEqual([
    true,
    true,
  ]);
  expect(notes).toEqual(['Texts of “t” that are too long for a cell go on in the columns beside it.']);
});

test('an empty table is a workbook, and too many columns are refused', () => {
  expect(readBack(['a'], [], []).sheets).toEqual([[['a']]]);
  expect(() => xlsxWriter({ columns: Array(16_385).fill('a'), types: [], longest: [] })).toThrow('Excel has 16,384');
});
