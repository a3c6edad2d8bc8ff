import { addressOfLocation } from '../../lib/core/base/practice-address';
import { practicePageHtml } from '../../lib/core/base/practice-shop';
import './shop.css';

/** Fills the welcome page's frame. The shop's links navigate the parent page, so that Chrome's Back works. */
export function showShop(): void {
  const page =
    practicePageHtml(addressOfLocation(location.href)) ??
    '<main><h1>No such page</h1><a href="/">Back to the shop</a></main>';
  document.body.replaceWith(Document.parseHTMLUnsafe(page).body);
  addEventListener('click', (event) => {
    const path = (event.target as Element).closest('a')?.getAttribute('href');
    if (!path) return;
    event.preventDefault();
    parent.location.hash = path;
  });
}
