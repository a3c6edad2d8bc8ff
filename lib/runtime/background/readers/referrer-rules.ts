import { browser } from 'wxt/browser';

let lastRuleId = 0;

/**
 * Gives Gleaner's own request for `url` a Referer while `send` runs. `fetch` ignores a referrer from another origin, so
 * only a rule can set it.
 */
export async function withReferrer<T>(url: string, referrer: string | undefined, send: () => Promise<T>): Promise<T> {
  if (!referrer) return send();
  const { declarativeNetRequest, runtime, tabs } = browser;
  const id = ++lastRuleId;
  await declarativeNetRequest.updateSessionRules({
    removeRuleIds: [id],
    addRules: [
      {
        id,
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'referer', operation: 'set', value: referrer }] },
        condition: {
          urlFilter: `|${url.split('#')[0]}|`,
          isUrlFilterCaseSensitive: true,
          initiatorDomains: [runtime.id],
          tabIds: [tabs.TAB_ID_NONE],
          resourceTypes: ['xmlhttprequest'],
        },
      },
    ],
  });
  return send().finally(() => declarativeNetRequest.updateSessionRules({ removeRuleIds: [id] }));
}

/** Removes the rules that an earlier service worker has left. Chrome drops them itself when it closes. */
export async function removeReferrerRules(): Promise<void> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map(({ id }) => id) });
}
