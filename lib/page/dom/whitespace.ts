/** Removes characters without width, and makes each run of white space one space. */
export const collapseWhitespace = (text: string) =>
  text
    .replace(/[\u200B\uFEFF\u00AD]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Matches a letter of a script that puts no space between words. */
export const UNSPACED_LETTER = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
