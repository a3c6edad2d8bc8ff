import type { PageType } from '../../core/recipe/schema';
import type { ScopePath } from './resolved-scopes';

/** What the next click is for. */
export type PickMode =
  | { at: 'column' | 'next' | 'total' | 'reveal' | 'wait' | 'record' }
  | { at: 'repick'; name: string }
  | { at: 'link'; to?: string };

export interface PickContext {
  document: Document;
  url: string;
  page: PageType;
  aim: PickMode;
  /** The page was reached by a link, so it is likely to be about one thing. */
  opened: boolean;
  /** The names of all the recipe's columns. */
  names: string[];
  /** The names of all its page types. */
  types: string[];
  /** The column that the person is working on. */
  active?: string;
  /** What was clicked to make the list. A correction never removes it. */
  anchor?: Node;
}

/** A link that a page type could be opened by, with an example. */
export interface LinkChoice {
  selector: string;
  label: string;
  url: string;
}

export interface OpenedLink extends Omit<LinkChoice, 'selector'> {
  type: string;
  /** The list that has the link. */
  path: ScopePath;
  /** All the links of its items that might be meant, with this one. */
  choices: LinkChoice[];
}

/** A change to the page type, as the panel gets it. */
export interface PageEdit {
  page: PageType;
  /** The column that it is about. */
  column?: string;
  /** The page type that it links to, and a page of that type. */
  opens?: OpenedLink;
  /** What it did, or on a button, what it would do. */
  says: string;
}

/** What a click would do. Hovering shows it and clicking does it. */
export interface PickProposal {
  effect: 'take' | 'drop' | 'nothing';
  /** Shown at the pointer: "24 prices, €12.99". */
  label: string;
  matches: Node[];
  edit?: PageEdit;
  /** In place of an edit: which of the page's lists to offer. */
  list?: number;
  /** In place of an edit: it must be clicked to learn where it leads. */
  clickToResolve?: Element;
  /** Clicked on the page, after the edit. */
  clickAfterEdit?: Element;
  /** What the run would then seem to do to an account. The person is asked first. */
  action?: string;
  /** Other things that the click may have meant. */
  alternatives?: () => PageEdit[];
}

export const noProposal = (label: string): PickProposal => ({ effect: 'nothing', label, matches: [] });

/** A proposal as one of another's alternatives, with the words for its button. */
export const asAlternative = (says: string, proposal?: PickProposal): PageEdit[] =>
  proposal?.edit ? [{ ...proposal.edit, says }] : [];
