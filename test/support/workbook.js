import { execFileSync } from 'node:child_process';

const SCRIPT = `
import datetime, json, sys, openpyxl
from openpyxl.utils.escape import unescape
def said(cell):
    if cell.data_type == 'f': return {'formula': cell.value}
    if isinstance(cell.value, datetime.datetime):
        zone = cell.number_format.partition('"')[2].strip('" ')
        return {'date': cell.value.isoformat(), **({'zone': zone} if zone else {})}
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
print(json.dumps([[[said(cell) for cell in row] for row in sheet] for sheet in openpyxl.load_workbook(sys.argv[1])]))`;

/** Each sheet's rows, as Debian's python3-openpyxl reads them. */
export const sheetsIn = (path) =>
  JSON.parse(execFileSync('/usr/bin/python3', ['-W', 'error', '-c', SCRIPT, path], { maxBuffer: 2 ** 28 }));
