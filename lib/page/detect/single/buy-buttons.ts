import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';

const BUTTONS =
  'button, input:is([type=submit], [type=button], [type=image]), a:is([class*=cart i], [class*=basket i], [id*=cart i], [id*=buy i])';
/** An article's links say "Buy now" too, so only the words for a cart count on these. */
const LOOK_ALIKES =
  '[role=button], [class*=btn i], [class*=button i], [class*=cart i], [onclick], a[href*=cart i], a[href^=javascript]';
const MAX_LABEL_LENGTH = 200;
const CART_NAME = /\badd[ _-]?(to|2)?[ _-]?(cart|basket|bag)\b/i;
const ADD_TO_CART = new RegExp(
  '^\\P{L}*(' +
    'add to (my |your |the )?(shopping )?(cart|bag|basket|trolley)|in den (warenkorb|einkaufswagen)|(j.)?ajouter? au panier|(añadir|agregar) (al carr(it)?o|a la (cesta|bolsa))|' +
    'aggiungi al carrello|in (de |mijn )?winkel(wagen|mand)|adicionar (ao|à) (carrinho|cesto|sacola)|(dodaj )?do koszyka|(přidat |vložit )?do košík[ua]|' +
    'lägg i (varu|kund)(korg|vagn)|læg i kurv|legg i handle(kurv|vogn)|lisää ostoskoriin|kosárba|adaug[ăa] [îi]n co[șşs]|sepete ekle|dodaj u (korpu|košaricu)|' +
    '(добавить )?в корзину|(додати )?(в|до) кошик|добави в количката|προσθήκη στο καλάθι|į krepšelį|pievienot grozam|lisa (ostu)?korvi|thêm vào giỏ|' +
    'tambah ke keranjang|[أا]ضف [إا]لى (ال)?(سلة|عربة)|הוס(ף|פה) לסל|장바구니 담기|カートに(入れる|追加)|加入(购物车|購物車))',
  'iu',
);
const BUY =
  /^\P{L}*(buy (it )?now|sold out|out of stock|ausverkauft|(jetzt kaufen|comprar( agora| ahora)?|acheter|acquista( ora)?|kup teraz|koupit|köp|купить|купити)$|(立即|[馬马]上)[購购][買买]|바로 ?구매|구매하기)/iu;

/** Returns the controls that put a product in the cart, or say that it is sold out. */
export const buyButtonsOf = memoize((document: Document): Element[] => {
  const found = [...document.querySelectorAll(`${BUTTONS}, ${LOOK_ALIKES}`)].filter((each) => {
    if (each.childElementCount > 4 || (each.textContent ?? '').trim().length > MAX_LABEL_LENGTH) return false;
    const labels = [textOf(each), ...['value', 'alt', 'title'].map((name) => each.getAttribute(name) ?? '')];
    return (
      labels.some((label) => ADD_TO_CART.test(label)) ||
      (each.matches(BUTTONS) &&
        (labels.some((label) => BUY.test(label)) ||
          CART_NAME.test(`${nameWords(each)} ${each.getAttribute('name') ?? ''}`)))
    );
  });
  return found.filter((each, i) => !each.contains(found[i + 1] ?? null));
});
