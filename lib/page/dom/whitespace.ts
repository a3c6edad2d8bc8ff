/** Removes characters without width, and makes each run of white space one space. */
export const collapseWhitespace = (text: string) =>
  text
    .replace(/[\u200B\uFEFF\u00AD]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
