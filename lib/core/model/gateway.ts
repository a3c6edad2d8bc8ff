import { needsTab, readsResponses } from '../recipe/live';
import type { Recipe } from '../recipe/schema';
import { isWebAddress } from '../url/address';
import { isLocalAddress } from '../url/sites';

export interface Gateway {
  /** The gateway's address, with {url}, and perhaps {key} and {render}. */
  template: string;
  key: string;
}

export const SCRAPER_API = 'https://api.scraperapi.com/?api_key={key}&render={render}&url={url}';

/** No message quotes the address, since a key may have been typed into it. */
export function gatewayError({ template, key }: Gateway): string | undefined {
  if (!/^https?:\/\/[^/?#{@]+([/?]|$)/i.test(template) || !URL.canParse(template))
    return 'The gateway’s address must start with https:// and its host.';
  if (!template.includes('{url}')) return 'The gateway’s address needs {url}, where the page’s address goes.';
  if (/^http:/i.test(template) && !isLocalAddress(template))
    return 'The gateway’s address must use https, or its key could be read on the way.';
  if (template.includes('{key}') && !key) return 'The gateway needs its key.';
}

/** Throws for a recipe that needs a tab, which would show the site the person's own IP address and cookies. */
export function assertGatewayCanRead({ pages }: Recipe): void {
  const [type, page] = Object.entries(pages).find(([, each]) => needsTab(each)) ?? [];
  const does = page && readsResponses(page) ? 'reads the data that its page receives' : 'clicks, scrolls or has steps';
  if (page) throw new Error(`“${type}” ${does}, which cannot go through a gateway.`);
  const [posting] = Object.entries(pages).find(([, page]) => page.post) ?? [];
  if (posting !== undefined) throw new Error(`“${posting}” is requested by POST, which cannot go through a gateway.`);
}

export function gatewayAddressFor({ template, key }: Gateway, url: string, render: boolean): string {
  const values = { key, url: url.split('#')[0] ?? url, render: String(render) };
  return template.replace(/\{(key|url|render)\}/g, (_, name: keyof typeof values) => encodeURIComponent(values[name]));
}

/** How ScraperAPI, ScrapingBee, ZenRows and ScrapeOps say where the page's redirects have led. */
const FINAL_ADDRESS = ['sa-final-url', 'spb-resolved-url', 'zr-final-url', 'sops-final-url'];

/** The address of the page that a gateway has answered with, when `asked` was wanted. */
export function finalAddressOf(headers: Headers, asked: string): string {
  const said = FINAL_ADDRESS.map((name) => headers.get(name) ?? '').find(isWebAddress);
  // The gateway never got the fragment, which may be a route.
  return said && new URL(said).href !== asked.split('#')[0] ? new URL(said).href : asked;
}

/** Hides the key in a text, and any long value of the template, which may be a key that was typed into it. */
export function redactGatewayKey(text: string, { template, key }: Gateway): string {
  const secrets = [key, encodeURIComponent(key), ...(template.match(/(?<==)[^&{]{12,}/g) ?? [])].filter(Boolean);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '…'), text);
}
