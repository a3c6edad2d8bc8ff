// What sites show in place of data, and pages that only look like that.
import { page } from './html.js';

const FORM = '<form><input name="user"><input type="password"><button>Go</button></form>';
const PRODUCT = '<h1>Oak stool</h1><p class="sku">SKU-1</p>';
const PROSE = `<p>${'Turned from a single piece of oak. '.repeat(80)}</p>`;

export const LOGIN = page(`<h1>Sign in</h1>${FORM}`, { title: 'Sign in' });
export const CHALLENGE = page('<h1>shop.example</h1><p>Verify you are human.</p><div class="cf-turnstile"></div>', {
  title: 'Just a moment...',
});

/** Each page, read for its `h1` and `.sku`, and the wall that it is. */
export const WALLS = {
  'a login page': [LOGIN, 'login'],
  'a login form under a friendly heading': [page(`<h1>Welcome back</h1>${FORM}`), 'login'],
  'a login page in German': [page(`<h1>Bitte anmelden</h1>${FORM}${PROSE}`), 'login'],
  'a login box called a modal': [
    page(`<div class="login-modal"><h1>Sign in</h1>${FORM}</div>`).replace('<body', '<body class="has-dropdown"'),
    'login',
  ],
  'a login that asks for the email first': [page('<h1>Sign in</h1><form><input type="email"></form>'), 'login'],
  'a refusal': [page('<h1>Access Denied</h1>'), 'challenge'],
  'a product without a SKU, and a login form at the side': [page(`<h1>Oak stool</h1><div id="sidebar">${FORM}</div>`)],
  'a book about robots': [page('<p>Books / I Am Not a Robot</p><h1>I Am Not a Robot</h1><p class="sku">SKU-3</p>')],
  'a notice of maintenance': [page('<p>We will be back in just a moment.</p>')],
  'a challenge': [CHALLENGE, 'challenge'],
  'a bare CAPTCHA': [page('<form><div class="g-recaptcha"></div></form>'), 'challenge'],
  'a question for robots': [page('<h1>Are you a robot?</h1>'), 'challenge'],
  'a product beside a login form': [page(PRODUCT + FORM)],
  'a product without a SKU, and a login form in the header': [page(`<header>${FORM}</header><h1>Oak stool</h1>`)],
  'a product without a SKU, and a hidden login form': [page(`<div hidden>${FORM}</div><h1>Oak stool</h1>`)],
  'a product without a SKU, and a CAPTCHA for reviews': [page('<h1>Oak stool</h1><div class="g-recaptcha"></div>')],
  'a long page without a SKU, and a login form': [page(`<h1>Oak stool</h1>${PROSE}${FORM}`)],
  'a book called Just a Moment': [page('<h1>Just a Moment</h1><p class="sku">SKU-2</p>', { title: 'Just a Moment' })],
  'an empty page': [page('<p>Nothing here</p>')],
};
