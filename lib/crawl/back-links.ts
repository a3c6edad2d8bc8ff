import type { FoundLink } from '../extract/values';

const ACTION =
  /(^|[/?&=_])((log|sign)[-_]?(out|off)|delete|destroy|unsubscribe|abmelden|deconnexion)(\.\w+)?($|[/?&=#_])|[/?&=](delete|remove)[-_]?(account|item|post|user|comment)\b/i;

/** A back link wanders, often with the person's login, so it keeps away from links that do something. */
export function isSafeToWander({ url, nofollow }: FoundLink): boolean {
  const { pathname, search } = new URL(url);
  return !nofollow && !ACTION.test(pathname + search);
}
