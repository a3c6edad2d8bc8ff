import { browser } from 'wxt/browser';
import { assertGatewayCanRead, gatewayError } from '../../core/model/gateway';
import type { Recipe } from '../../core/recipe/schema';
import { db } from '../../data/store/database';
import type { Transport } from '../rpc/messages';

/** Absent unless the `gleaner` command drives this browser. */
export const cliTransport = async () => (await browser.storage.session.get<{ command?: Transport }>('command')).command;

/** The actions that the person has said yes to: on the command line, or else for this recipe. */
export async function allowedActionsOf(recipeId: number): Promise<string[]> {
  return ((await cliTransport()) ?? (await db.recipes.get(recipeId)))?.allowedActions ?? [];
}

/** Throws if the recipe is to go through a gateway and cannot. It must never go without. */
export async function resolveTransport(recipeId: number, recipe: Recipe): Promise<Transport> {
  const way = await cliTransport();
  if (!way && !(await db.recipes.get(recipeId))?.viaGateway) return {};
  const gateway = way ? way.gateway : ((await db.settings.get('gateway')) ?? { template: '', key: '' });
  const fault = gateway && gatewayError(gateway);
  if (fault) throw new Error(fault);
  if (gateway) assertGatewayCanRead(recipe);
  return way ?? { gateway };
}
