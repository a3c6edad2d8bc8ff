import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fileName } from '../../lib/export/file-name';
import { writerFor } from '../../lib/export/writers';

function written(format, columns, ...pieces) {
  const writer = writerFor(format, columns);
  return { text: writer.head() + pieces.map(writer.rows).join('') + writer.tail(), guarded: writer.guarded };
}
const csvCell = (cell) => Papa.parse(written('csv', ['a', 'b'], [[cell, '']]).text, { delimiter: ',' }).data[1][0];

test.for(['=1+1', '+1 for dinner', '-2+3', '@cmd', '\t=1', ' =1', '-1\n=2', '＝1'])(
  '%j stays text in a spreadsheet',
  (text) => {
    expect(csvCell(text)).toBe(`'${text}`);
  },
);

test.for([-5, '-5', '-1,299.50', '-0,5', '-12%', '-$3'])('%j stays a number', (number) => {
  expect(csvCell(number)).toBe(String(number));
});

test('a column’s name is guarded too, and the guarded cells are counted', () => {
  expect(written('csv', ['=a', 'b'], [['=1', ['x', 'y']]])).toEqual({ text: `'=a,b\r\n'=1,"x\ny"\r\n`, guarded: 2 });
});

test('JSON and JSON Lines are exact, in the columns’ order, and whole when there are no rows', () => {
  const pieces = [[['=1', null]], [[['x', 'y'], -2]]];
  expect(written('jsonl', ['b', '2024'], ...pieces).text).toBe('{"b":"=1","2024":null}\n{"b":["x","y"],"2024":-2}\n');
  expect(JSON.parse(written('json', ['b', 'c'], ...pieces).text)).toEqual([
    { b: '=1', c: null },
    { b: ['x', 'y'], c: -2 },
  ]);
  expect(JSON.parse(written('json', ['b']).text)).toEqual([]);
});

test('any text comes back from CSV as it went in, but for the guard', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '"', ',', ';', '\n', ' ', '家', '=', '-', '1') });
  fc.assert(
    fc.property(text, (cell) => csvCell(cell).replace(/^'/, '') === cell),
    { seed: 1, numRuns: 500 },
  );
});

test.for([
  ['../../etc/passwd', 'etc passwd.csv'],
  ['CON', 'Gleaner CON.csv'],
  ['书: "a"?', '书 a.csv'],
  ['***', 'Gleaner.csv'],
])('a recipe named %s is saved as %s', ([name, file]) => {
  expect(fileName(name, '.csv')).toBe(file);
});
