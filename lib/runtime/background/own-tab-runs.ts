import { browser } from 'wxt/browser';

// A tab's id holds only until Chrome closes, and may then be another tab's. So it is not kept with the run.

const keyOf = (run: number) => `tab of run ${run}`;
/** No tab has this id, so the run finds its own closed. */
const GONE = 2 ** 31 - 1;

export const keepTabOfRun = (run: number, tab: number) => browser.storage.session.set({ [keyOf(run)]: tab });

export async function tabOfRun(run: number): Promise<number> {
  return (await browser.storage.session.get<Record<string, number>>(keyOf(run)))[keyOf(run)] ?? GONE;
}
