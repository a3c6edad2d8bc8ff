/**
 * With `forExcel`, a file starts with the byte-order mark, without which Excel reads it in the system's legacy code
 * page.
 */
export const EXPORT_FORMATS = {
  csv: { name: 'CSV for Excel', hint: 'with commas', ending: '.csv', mime: 'text/csv', forExcel: true },
  'csv-semicolon': {
    name: 'CSV for Excel',
    hint: 'with semicolons and decimal commas',
    ending: '.csv',
    mime: 'text/csv',
    forExcel: true,
  },
  xlsx: {
    name: 'Excel workbook',
    hint: 'real numbers and dates, and ids keep their zeros',
    ending: '.xlsx',
    mime: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    forExcel: false,
  },
  'plain-csv': { name: 'Plain CSV', hint: 'exact, for scripts', ending: '.csv', mime: 'text/csv', forExcel: false },
  tsv: { name: 'TSV', hint: 'with tabs', ending: '.tsv', mime: 'text/tab-separated-values', forExcel: false },
  json: { name: 'JSON', hint: 'one list of objects', ending: '.json', mime: 'application/json', forExcel: false },
  jsonl: {
    name: 'JSON Lines',
    hint: 'an object on each line',
    ending: '.jsonl',
    mime: 'application/octet-stream',
    forExcel: false,
  },
  'web-scraper': {
    name: 'CSV like Web Scraper’s',
    hint: 'with web_scraper_order and web_scraper_start_url',
    ending: '.csv',
    mime: 'text/csv',
    forExcel: true,
  },
  'web-scraper-2025': {
    name: 'CSV like Web Scraper’s',
    hint: 'until 2025, with hyphens in those two names',
    ending: '.csv',
    mime: 'text/csv',
    forExcel: true,
  },
};

export type ExportFormat = keyof typeof EXPORT_FORMATS;

/**
 * The formats that imitate Web Scraper, each with the separator in the names of its first two columns. They need each
 * row's start address.
 */
export const WEB_SCRAPER_SEPARATORS: Partial<Record<ExportFormat, string>> = {
  'web-scraper': '_',
  'web-scraper-2025': '-',
};

export const BYTE_ORDER_MARK = '\uFEFF';

export const EXCEL_LIMITS = { rows: 1_048_576, columns: 16_384, letters: 32_767 };
