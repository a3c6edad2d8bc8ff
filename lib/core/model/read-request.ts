import type { PageType, Post } from '../recipe/schema';
import type { SourceFormat } from '../recipe/source-format';
import type { Referrer } from '../url/referrer';
import type { AuditMode } from './list-evidence';

/** What a reader is asked for. It is plain data, so it can go to another context or machine. */
export type ReadRequest =
  | PageRequest
  | { kind: 'sitemap'; url: string }
  | { kind: 'file'; url: string; fileNo: number; referrer?: Referrer }
  /** The answer comes back as it is, in the end's `text`. */
  | TextRequest;

export interface TextRequest {
  kind: 'text';
  url: string;
  /** Requests and decodes the answer as a page type of this format would. `any` lets the server decide. */
  format?: SourceFormat | 'any';
  encoding?: string;
  post?: Post;
}

/** Returns the body of a request that is sent by POST. */
export const postOf = (request: ReadRequest) =>
  request.kind === 'page' ? request.page.post : request.kind === 'text' ? request.post : undefined;

export interface PageRequest {
  kind: 'page';
  url: string;
  page: PageType;
  /** The values of its "for each" steps, as far as they are decided. */
  inputs?: string[];
  /** Absent outside a run. */
  visit?: VisitContext;
  /** An earlier copy's validators. If they still hold, the end has status 304 and no values come. */
  validators?: Validators;
  /** Members of the end that take extra work, and come only when they are asked for. */
  include?: { detected?: boolean; memory?: boolean; markup?: boolean; exchanges?: boolean };
  tab?: TabOptions;
  /** Values that may be session ids. The end's `cookieValues` has those that the site's cookies hold. */
  soughtInCookies?: string[];
  /** True if a tab is tried next, so that a login form or a challenge is no cause for a pause. */
  isProbe?: boolean;
}

export interface Validators {
  etag?: string;
  lastModified?: string;
}

/** Where a page stands in its run. */
export interface VisitContext {
  /** The name of its page type. */
  type: string;
  isStart?: boolean;
  /** True if only back links lead here. */
  viaBackLink?: boolean;
  /** True if every answer is a result, even an error or a login form. */
  isAudit?: boolean;
  /** True if the address is made up, to see how the site answers for a page that does not exist. */
  isMadeUp?: boolean;
  /** True if the page is read only to be compared with others. */
  isControl?: boolean;
  /** When the page's list is audited. A page without a list has no mode. */
  auditsList?: AuditMode;
}

/** What only a page that is read in a tab needs. */
export interface TabOptions {
  /** The actions that may be clicked. */
  allowedActions?: string[];
  limits?: ListLimits;
  /** True if the page is fetched from inside a tab of its site. */
  fetchesInTab?: boolean;
  /** True if the tab only checks a fetched page. It then ends with no problem, whatever happens. */
  isCheck?: boolean;
  /** True if such a check also scrolls the list once, to see whether more rows come. */
  isScrollTrial?: boolean;

  /** True if the panel only tries the list's Next. The click must leave the list's place as the site remembers it. */
  isNextTrial?: boolean;
  /** What earlier tries have emitted. The caller keeps it up to date as batches come. */
  emitted?: Emitted;
}

/** The limits of a list that is clicked or scrolled through. An absent one is no limit. */
export interface ListLimits {
  pages?: number;
  rows?: number;
  /** Spreads a trial's rows over its pages. */
  rowsPerPage?: number;
}

export interface Emitted {
  batches: number;
  itemHashes: number[];
}
