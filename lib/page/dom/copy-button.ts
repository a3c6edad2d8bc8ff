import { nameWords } from './name-words';

const COPY_WORDS =
  /^[^\p{L}\p{N}]*(cop(y|ied)( (code|link|text|url|to clipboard))?|kopieren|kopiert|copier|copiar|copia|kopiëren|копировать|コピー|复制|복사)[^\p{L}\p{N}]*$/iu;

/** True for a button that copies the value beside it. One that shows the value itself, such as a coupon's code, is not. */
export function isCopyButton(element: Element): boolean {
  const classes = element.getAttribute('class') ?? '';
  if (
    !/^(button|a)$/.test(element.localName) &&
    !/btn|button|clipboard/i.test(classes) &&
    element.getAttribute('role') !== 'button'
  )
    return false;
  if (!/^(#|javascript:|$)/i.test(element.getAttribute('href') ?? '')) return false;
  const text = element.textContent?.trim() ?? '';
  return COPY_WORDS.test(text) || (!/[\p{L}\p{N}]/u.test(text) && /copy|clipboard/.test(nameWords(element)));
}
