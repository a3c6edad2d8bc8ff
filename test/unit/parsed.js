export const parsed = (html) => new DOMParser().parseFromString(html, 'text/html');
