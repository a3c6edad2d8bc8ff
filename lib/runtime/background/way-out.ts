import { browser } from 'wxt/browser';
import { gatewayFault, refuseGateway } from '../../core/model/gateway';
import type { Recipe } from '../../core/recipe/schema';
import { db } from '../../data/store/database';
import type { CommandWay } from '../rpc/messages';

/** Absent unless the `gleaner` command drives this browser. */
export const commandWay = async () => (await browser.storage.session.get<{ command?: CommandWay }>('command')).command;

/** The actions that the person has said yes to: on the command line, or else for this recipe. */
export async function allowedActionsOf(recipeId: number): Promise<string[]> {
  return ((await commandWay()) ?? (await db.recipes.get(recipeId)))?.allowedActions ?? [];
}

/** Throws if the recipe is to go through a gateway and cannot. It must never go without. */
export async function wayOut(recipeId: number, recipe: Recipe): Promise<CommandWay> {
  const way = await commandWay();
  if (!way && !(await db.recipes.get(recipeId))?.viaGateway) return {};
  const gateway = way ? way.gateway : ((await db.settings.get('gateway')) ?? { template: '', key: '' });
  const fault = gateway && gatewayFault(gateway);
  if (fault) throw new Error(fault);
  if (gateway) refuseGateway(recipe);
  return way ?? { gateway };
}
