const SIGN_OUT =
  /^(log|sign)[\s-]?(out|off)\b|^(abmelden|ausloggen|(se )?déconne\w+|cerrar sesión|uitloggen|wyloguj|выйти|ログアウト|退出登录|로그아웃)/i;

/** True if the page offers to sign out, which means that the person is signed in. */
export function looksSignedIn(document: Document): boolean {
  const offers = (control: Element) =>
    /(log|sign)[-_]?(out|off)\b/i.test(control.getAttribute('href') ?? control.getAttribute('action') ?? '') ||
    (control.localName !== 'form' && SIGN_OUT.test(control.textContent?.trim() ?? ''));
  return [...document.querySelectorAll('a, button, form')].some(offers);
}
