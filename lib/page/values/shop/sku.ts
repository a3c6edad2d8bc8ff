import { anyWord } from './price-words';

const NUMBER = String.raw`(?:number|num|no|nr|n[°º]|#|code|id|ref(?:erence)?)\.?`;
const OWN_CODE = [
  'sku(?: (?:code|number|no|id))?|asin|plu|ugs',
  String.raw`(?:item|article|art|product|prod|stock|catalog(?:ue)?|cat|style|web)\.?[ -]?${NUMBER}`,
  String.raw`(?:artikel|art|bestell|best|produkt|product|vare|varu|tuote)\.?[ -]?(?:nummer|numero|nr|code|koodi|id)`,
  String.raw`(?:c[oó]d(?:e|igo|ice)?|r[eé]f(?:[eé]rence|er[eê]ncia)?|id|n[uú]m[eé]ro|n[°º]|kod|kód|nr|numer)\.? ?(?:d[eoiu]l? |d['’]|de l['’]|dell['’])?` +
    '(?:produ(?:it|c?to|s|ktu)|prodotto|arti(?:cle|colo|go)|artículo|objet|oggetto|item|towaru|zboží|katalogowy)',
  'артикул|арт|код (?:товар[ау]|продукта)|(?:produkta|preces|prekės) koda?s|tootekood|cikkszám|(?:ürün|stok) kodu|κωδικός(?: προϊόντος)?|šifra|mã (?:sản phẩm|sp)|kode produk|رمز المنتج|מק["״]ט',
].join('|');
const ANY_CODE = 'r[eé]f(?:[eé]rence|er[eê]n[cz]i?a)?|c[oó]d(?:e|igo|ice)?|art|item|k[oó]d|код|indeks';
const label = (words: string) => new RegExp(String.raw`(?:${words})\.?(?: [-–](?= |$))?[\s\u200E\u200F:：#№]*`, 'iu');

/** Matches a label that can only mean the shop's own code for a product, with the marks after it. */
export const SKU_LABEL = label(
  `${anyWord(OWN_CODE)}|商品(?:番号|コード|[编編][号號]|[货貨][号號])|品番|[货貨][号號]|상품 ?(?:코드|번호)`,
);
/** Matches a label that means it on a product's page, and something else elsewhere. */
export const CODE_LABEL = label(anyWord(ANY_CODE));
/** Matches a code at the start of a text. It has a digit, or is capitals joined by hyphens. */
export const SKU_CODE =
  /^(?:(?=.*\d)[A-Z\d][A-Z\d ./-]{1,24}$|(?=[\w./-]*\d)[A-Za-z\d][\w./-]*[A-Za-z\d]|[A-Z]+(?:[_-][A-Z]+)+|[A-Z]{4,}$)/;

/** Returns the code that follows a label in a text. */
export function codeAfter(labelPattern: RegExp, text: string): string | undefined {
  const found = labelPattern.exec(text);
  const rest = found ? text.slice(found.index + found[0].length) : '';

  return SKU_CODE.exec(rest)?.[0];
}

/** Returns a product's code without its label. In "SKU-0007", the label is a part of the code. */
export const skuIn = (text: string) =>
  codeAfter(SKU_LABEL, text) ?? codeAfter(CODE_LABEL, text) ?? text.replace(/^[^:：]{1,30}[:：]\s*/, '');
