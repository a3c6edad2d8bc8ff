// What a site does to a page between two runs. It shares no code with the selector writer, whose guesses it tests.

const BUILD_TOOLS = /^((?:css|sc|jsx|svelte|astro|emotion)-|jss)(.+)$/;
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/** Letters and digits in turn, or capitals in the middle of a short word. */
function isHash(piece) {
  if (piece.length < 5 || piece.length > 10) return false;
  const mixed = count(piece, /[a-z]\d|\d[a-z]/gi);
  return (
    mixed > 1 ||
    /^\d[a-z]{4}/i.test(piece) ||
    (count(piece.slice(1), /[A-Z]/g) > 1 && /[a-z]/.test(piece) && piece.length < 8)
  );
}

const shifted = (text) =>
  text.replace(
    /[a-z\d]/gi,
    (letter) => ({ z: 'a', Z: 'A', 9: '0' })[letter] ?? String.fromCharCode(letter.charCodeAt(0) + 1),
  );

function rehashed(name, styled) {
  if (BUILD_TOOLS.test(name)) return name.replace(BUILD_TOOLS, (_, tool, hash) => tool + shifted(hash));
  if (styled && /^[a-z]{5,7}$/i.test(name)) return shifted(name);
  // A CSS module's class is File_name__hash.
  if (/^[a-z-]+_[a-z-]+__[\w-]{5}$/i.test(name)) return name.slice(0, -5) + shifted(name.slice(-5));
  return name.replace(/[a-z\d]+/gi, (piece) => (isHash(piece) ? shifted(piece) : piece));
}

/** Gives whether the items had any hashed class. */
function regenerateClasses(document, items) {
  const before = items.map((item) => item.outerHTML).join();
  for (const element of document.querySelectorAll('[class]')) {
    const styled = /(^|[\s_-])sc-/.test(element.getAttribute('class'));
    element.setAttribute('class', Array.from(element.classList, (name) => rehashed(name, styled)).join(' '));
  }
  return before !== items.map((item) => item.outerHTML).join();
}

function banner(document, tag) {
  const element = document.createElement(tag);
  element.className = 'season-notice';
  element.innerHTML =
    '<img src="/season.png"><h2>Winter days</h2><p>Everything until Sunday. <a href="/season">See more</a></p>';
  return element;
}

export function redeploy(document, items) {
  const hashed = regenerateClasses(document, items);
  const [first] = items;
  const list =
    first.closest('table') === first.parentElement.parentElement ? first.closest('table') : first.parentElement;
  list.before(banner(document, 'div'));
  if (list.matches('div, section, main')) list.prepend(banner(document, 'div'));
  first.remove();
  return { hashed };
}
