const PICTURES = 'jpg jpeg png gif webp avif svg bmp tif tiff ico heic';
const DOCUMENTS = 'pdf doc docx xls xlsx ppt pptx odt ods odp rtf txt csv tsv epub zip gz mp3 mp4 wav ogg webm mov ics';
/** No program, script or page is saved under an ending that would run it. */
const SAFE = new Set(`${PICTURES} ${DOCUMENTS} json xml`.split(' '));
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const ENDINGS: Record<string, string> = {
  'image/jpeg': 'jpg',
  'image/svg+xml': 'svg',
  'audio/mpeg': 'mp3',
  'text/plain': 'txt',
  'application/msword': 'doc',
  'application/vnd.ms-excel': 'xls',
  [`${OFFICE}.wordprocessingml.document`]: 'docx',
  [`${OFFICE}.spreadsheetml.sheet`]: 'xlsx',
  [`${OFFICE}.presentationml.presentation`]: 'pptx',
};

const endingOf = (name: string) => /\.(\w{1,5})$/.exec(name)?.[1]?.toLowerCase() ?? '';

export const isDocumentAddress = (url: string) =>
  URL.canParse(url) && DOCUMENTS.split(' ').includes(endingOf(new URL(url).pathname));

/** The number makes it unique, and sorts the folder as the table is. */
export function savedFileName(n: number, url: string, mime: string, disposition = ''): string {
  const stated = /filename\*=[^']*'[^']*'([^;]+)/i.exec(disposition) ?? /filename="?([^";]+)/i.exec(disposition);
  const given =
    decoded(stated?.[1] ?? new URL(url).pathname)
      .split(/[/\\]/)
      .findLast(Boolean) ?? '';
  const [own, typed] = [endingOf(given), ENDINGS[mime] ?? mime.split('/')[1] ?? ''];
  // A picture's address often keeps its old ending when the server converts it.
  const ending = (mime.startsWith('image/') ? [typed, own] : [own, typed]).find((each) => SAFE.has(each)) ?? 'bin';
  const stem = own ? given.slice(0, -own.length - 1) : given;
  return safeFileName(`${String(n).padStart(4, '0')} ${stem}`, `.${ending}`);
}

/** Under Downloads. */
export function runFolderOf({ name, startedAt }: { name: string; startedAt: number }): string {
  return `Gleaner/${safeFileName(name, ` ${new Date(startedAt).toLocaleTimeString('sv').replaceAll(':', '-')}`, startedAt)}`;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Each part of a typed path as a safe name, so that it stays under Downloads. */
export function safeFolderPath(typed: string): string {
  const parts = typed.split(/[/\\]/).filter((part) => /[\p{L}\p{N}]/u.test(part));
  return parts.map((part) => safeFileName(part, '')).join('/') || 'Gleaner';
}

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
const MAX_STEM_LENGTH = 50;

/** A name that every system accepts, whatever the recipe is called. */
export function safeFileName(title: string, ending: string, time?: number): string {
  const words = title.replace(/[^\p{L}\p{M}\p{N}&'()+,_-]+/gu, ' ').trim();
  const stem = [...words].slice(0, MAX_STEM_LENGTH).join('').trim();
  // Swedish writes dates as ISO 8601 does, here in the person's time zone.
  const day = time === undefined ? '' : ` ${new Date(time).toLocaleDateString('sv')}`;
  return `${!stem || RESERVED_ON_WINDOWS.test(stem) ? `Gleaner ${stem}`.trim() : stem}${day}${ending}`;
}
