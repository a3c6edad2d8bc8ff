/** @param {unknown} text */
export const escaped = (text) => String(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {string} body */
export const page = (body, { title = 'Test page', style = '', lang = 'en' } = {}) =>
  `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>${escaped(title)}</title><style>${style}</style></head><body>${body}</body></html>`;

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T, i: number) => string} write
 */
export const each = (things, write) => things.map(write).join('\n');
