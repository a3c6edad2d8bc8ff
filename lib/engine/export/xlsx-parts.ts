// The parts of a workbook besides its sheets, as ECMA-376 has them.

const SCHEMAS = 'http://schemas.openxmlformats.org';
export const SPREADSHEET_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';

export const sheetPath = (n: number) => `worksheets/sheet${n}.xml`;

const cellFormat = (format: number, font = 0) =>
  `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

const DAY = 'yyyy\\-mm\\-dd';
const MOMENT = `${DAY}\\ hh:mm:ss`;
const FIRST_OWN_FORMAT = 164;

/** The styles are in the order of `CELL_STYLE`. Format 49 is text, and 1 a whole number. */
function styles(zones: string[]): string {
  const codes = [DAY, MOMENT, ...zones.map((zone) => `${MOMENT}&quot; ${zone === 'Z' ? 'UTC' : zone}&quot;`)];
  const formats = codes.map((code, i) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + i}" formatCode="${code}"/>`);
  const [day, moment, ...zoned] = codes.map((_, i) => cellFormat(FIRST_OWN_FORMAT + i));
  const cellFormats = [cellFormat(0), cellFormat(49, 1), day, moment, cellFormat(49), cellFormat(1), ...zoned];
  return [
    `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}"><numFmts count="${formats.length}">${formats.join('')}</numFmts>`,
    `<fonts count="2">${['', '<b/>'].map((bold) => `<font>${bold}<sz val="11"/><name val="Calibri"/></font>`).join('')}</fonts>`,
    `<fills count="2">${['none', 'gray125'].map((type) => `<fill><patternFill patternType="${type}"/></fill>`).join('')}</fills>`,
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>',
    `<cellXfs count="${cellFormats.length}">${cellFormats.join('')}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}

export function workbookParts(sheets: number, zones: string[]): Record<string, string> {
  const numbers = Array.from({ length: sheets }, (_, i) => i + 1);
  const inner = [...numbers.map((n) => [sheetPath(n), 'worksheet']), ['styles.xml', 'styles']];
  const relations = (targets: string[][]) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map(([path, type], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`).join('')}</Relationships>`;
  const types = [['workbook.xml', 'sheet.main'], ...inner].map(
    ([path, type]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const listed = numbers.map((n) => `<sheet name="Rows${n > 1 ? ` ${n}` : ''}" sheetId="${n}" r:id="rId${n}"/>`);
  return {
    'xl/styles.xml': styles(zones),
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONS}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(inner),
    '_rels/.rels': relations([['xl/workbook.xml', 'officeDocument']]),
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
  };
}
