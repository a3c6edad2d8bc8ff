/** Most texts have none of these, and looking for them is quicker than replacing. */
const UNTIDY = /[\u200B\u00AD]|[^\S ]| {2}/;

/** Removes characters without width, and makes each run of white space one space. */
export const collapseWhitespace = (text: string) =>
  (UNTIDY.test(text) ? text.replace(/[\u200B\uFEFF\u00AD]/g, '').replace(/\s+/g, ' ') : text).trim();

/** Matches a letter of a script that puts no space between words. */
export const UNSPACED_LETTER = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
