import { browser } from 'wxt/browser';
import { assertGatewayCanRead, gatewayError } from '../../core/model/gateway';
import type { WithoutCookies } from '../../core/model/pauses';
import { siteScopeOf } from '../../core/model/site-scope';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { db } from '../../data/store/database';
import type { Transport } from '../rpc/messages';

/** Returns undefined unless the `gleaner` command drives this browser. */
export const cliTransport = async () => (await browser.storage.session.get<{ command?: Transport }>('command')).command;

/** Returns the account actions that the person has allowed: on the command line, or else for this recipe. */
export async function allowedActionsOf(recipeId: number): Promise<string[]> {
  return ((await cliTransport()) ?? (await db.recipes.get(recipeId)))?.allowedActions ?? [];
}

/** Throws if the recipe is to go through a gateway and cannot, since it must never fall back to direct requests. */
export async function resolveTransport(recipeId: number, recipe: Recipe): Promise<Transport> {
  const fromCli = await cliTransport();
  if (!fromCli && !(await db.recipes.get(recipeId))?.viaGateway) return {};
  const gateway = fromCli ? fromCli.gateway : ((await db.settings.get('gateway')) ?? { template: '', key: '' });
  const error = gateway && gatewayError(gateway);
  if (error) throw new Error(error);
  if (gateway) assertGatewayCanRead(recipe);
  return fromCli ?? { gateway };
}

/** Returns why a request for this address has none of the person's cookies, if it has none. */
export function whyNoCookies(
  recipe: Recipe,
  { gateway, hasWorkers }: Transport,
  url?: string,
): WithoutCookies | undefined {
  if (gateway) return 'gateway';
  if (hasWorkers) return 'workers';
  if (!crawlSettings(recipe).login) return 'login-off';
  return url && !siteScopeOf(sitesOf(recipe)).isOwn(url) ? 'other-site' : undefined;
}
