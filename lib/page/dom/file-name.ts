const CUT_SHORT = /(\.\.>|\.\.\.|…)\/?$/;

/** Returns the last part of a link's address, which a directory listing shows as the link's text. */
export function fileNameOf(link: Element): string {
  const name = /[^/]*\/?$/.exec(link.getAttribute('href')?.replace(/[?#].*/, '') ?? '')?.[0] ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Returns the whole name of the file that a link leads to, if its text is that name cut short. */
export function wholeFileNameOf(link: Element): string | undefined {
  const text = link.textContent.trim();
  const start = CUT_SHORT.test(text) && text.replace(CUT_SHORT, '');
  return start && fileNameOf(link).startsWith(start) ? fileNameOf(link) : undefined;
}
