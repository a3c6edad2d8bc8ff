/** Returns undefined unless the text is a JSON object or array. A guard against script inclusion may precede it. */
export function jsonOf(text: string): object | undefined {
  const json = text.replace(/^\s*(\)\]\}',?|while\(1\);|for ?\(;;\);)/, '');
  try {
    return /^\s*[[{]/.test(json) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the address without its query and numbers, which is the same for every page and item of one API. */
export const endpointOf = ({ url }: { url: string }) => url.replace(/[?#].*/, '').replace(/\d+/g, '0');
