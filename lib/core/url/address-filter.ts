/**
 * Returns a test of addresses against `include` and `exclude`. A pattern that starts with "/" is the start of a path,
 * one that starts with "http" the start of an address, and any other may stand anywhere after the host. `*` is any
 * text.
 */
export function addressFilter({ include = [], exclude = [] }: { include?: string[]; exclude?: string[] } = {}) {
  if (!include.length && !exclude.length) return () => true;
  const [wanted = [], unwanted = []] = [include, exclude].map((patterns) => patterns.map(matcherOf));
  return (address: string): boolean => {
    const decoded = decodedLowerCase(address);
    const matches = (matcher: (address: string) => boolean) => matcher(decoded);
    return (!wanted.length || wanted.some(matches)) && !unwanted.some(matches);
  };
}

const SCHEME = /^https?:\/\/(www\.)?/;

function matcherOf(pattern: string): (address: string) => boolean {
  const text = decodedLowerCase(pattern.trim());
  const [first = '', ...rest] = (/^\/|^https?:\/\//.test(text) ? text.replace(SCHEME, '') : `*${text}`).split('*');
  return (address) => {
    const subject = SCHEME.test(text) ? address.replace(SCHEME, '') : address.replace(/^[^/]*\/\/[^/]*/, '');
    let at = subject.startsWith(first) ? first.length : -1;
    for (const part of rest) {
      const found = at < 0 ? at : subject.indexOf(part, at);
      at = found < 0 ? found : found + part.length;
    }
    return at >= 0;
  };
}

/** Patterns are compared in lower case with what the address bar shows. */
function decodedLowerCase(text: string): string {
  try {
    return decodeURI(text).toLowerCase();
  } catch {
    return text.toLowerCase();
  }
}
