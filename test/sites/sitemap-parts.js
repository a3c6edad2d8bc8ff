// Writes Web Scraper sitemaps briefly.

/** `selector('Text', 'title', 'h3', 'item')`. An id that ends in "*" is multiple. */
export const selector = (type, id, css, parents = '_root', more = {}) => ({
  id: id.replace(/\*$/, ''),
  type: `Selector${type}`,
  parentSelectors: parents.split(' '),
  selector: css,
  multiple: id.endsWith('*'),
  ...more,
});

export const sitemapOf = (startUrl, selectors, more = {}) => ({ _id: 'test', startUrl, selectors, ...more });
