import { type Content, valuesIn } from '../../core/model/content';
import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import type { FoundLink, PageValues, ScopeValues } from '../../core/model/values';
import type { Route, ScopePlan } from '../../core/recipe/plan';
import { inputsOfLink } from '../../core/recipe/plan';
import { refusalOfBuiltAddress } from './link-refusal';
import { labelOf } from './page-profile';

/** A link to follow, with the route and depth that it leads to. */
export interface OutgoingLink
  extends Pick<Visit, 'url' | 'pageNo' | 'asked' | 'chain' | 'barren' | 'inputs' | 'label' | 'requestUrl' | 'search'> {
  route: Route;
  depth: number;
  refusal?: Problem;
  action?: string;
}

/** A sitemap's file or a file to save. */
export type Resource = Pick<OutgoingLink, 'url' | 'refusal' | 'action'> & Pick<Visit, 'referrer'>;

export function outgoingLinksOf(
  visit: Visit,
  contents: Content[],
  route: Route,
  depth: number,
  skipsLink: (link: FoundLink) => unknown,
): OutgoingLink[] {
  const outgoing: OutgoingLink[] = [];
  let requestUrls: PageValues['requestUrls'];
  const collect = (scope: ScopePlan, values: ScopeValues, isItem?: boolean) => {
    for (const [i, list] of scope.lists.entries()) for (const item of values.lists[i] ?? []) collect(list, item, true);
    for (const [i, plan] of scope.links.entries()) {
      const { kind, to, hasBuiltAddress: built } = plan;
      for (const link of values.links[i] ?? []) {
        const asked = kind !== 'back';
        const inputs = inputsOfLink(plan, link);
        const refusal = built ? refusalOfBuiltAddress(link.url, visit.finalUrl ?? visit.url) : undefined;
        if (asked || !skipsLink(link))
          outgoing.push({
            route: to,
            url: link.url,
            requestUrl: requestUrls?.[link.url],
            depth: depth + 1,
            pageNo: 1,
            asked,
            refusal,
            action: link.action,
            inputs,
            search: inputs ? { type: visit.type, url: visit.url, requestUrl: visit.requestUrl, inputs } : visit.search,
            label: isItem && kind !== 'back' ? labelOf(values) : undefined,
          });
      }
    }
  };
  for (const content of contents) {
    for (const choice of content.kind === 'choices' ? content.choices : []) {
      const inputs = [...(visit.inputs ?? []), choice];
      outgoing.push({
        route,
        url: visit.finalUrl ?? visit.url,
        depth,
        pageNo: 1,
        asked: true,
        inputs,
        requestUrl: visit.requestUrl,
      });
    }
    const values = valuesIn(content);
    ({ requestUrls } = values);
    // The next page goes first, so that the size of the job is known early.
    const place = {
      pageNo: visit.pageNo + 1,
      chain: visit.chain ?? visit.key,
      barren: visit.barren,
      search: visit.search,
    };
    const further = visit.ends
      ? [visit.probe ?? []].flat()
      : (values.pager ?? [visit.probe ?? values.next ?? []].flat());
    for (const url of further)
      outgoing.push({
        route,
        url,
        depth,
        ...place,
        asked: true,
        action: values.actions?.[url],
        requestUrl: requestUrls?.[url],
      });
    collect(route.scope, values);
  }
  return outgoing;
}
