import type { PageType } from '../../core/recipe/schema';
import type { LinkedName } from '../detect/single/linked-item';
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
  /** True on a detail page, which was reached by a link and so probably describes one item. */
  isDetailPage: boolean;
  /** The names of all the recipe's columns. */
  columnNames: string[];
  /** The names of all the recipe's page types. */
  pageTypeNames: string[];
  /** The name of the column that the person is working on. */
  activeColumn?: string;
  /** The node that was clicked to create the list. An exclusion never removes it. */
  anchor?: Node;
}

/** A link by which a page type could be opened, with an example address. */
export interface LinkChoice {
  selector: string;
  label: string;
  url: string;
  /** True if there is evidence that the link shows a page, and is no command. */
  isKnownPage?: boolean;
}

export interface OpenedLink extends Omit<LinkChoice, 'selector'> {
  type: string;
  name?: LinkedName;
  /** The path of the list that has the link. */
  path: ScopePath;
  /** All the items' links that the person might mean, including this one. */
  choices: LinkChoice[];
}

/** A change to the page type, in the form that is sent to the panel. */
export interface PageEdit {
  page: PageType;
  /** The name of the column that is added or changed. */
  column?: string;
  /** The page type that the edit links to, with an example page. */
  opens?: OpenedLink;
  /** The message after the edit is applied, or the button's label if the edit is an alternative. */
  message: string;
}

/** The effect that a click would have. Hovering previews it and clicking applies it. */
export interface PickProposal {
  effect: 'take' | 'drop' | 'nothing';
  /** The text shown at the pointer, such as "24 prices, €12.99". */
  label: string;
  matches: Node[];
  edit?: PageEdit;
  /** The index of a detected list to offer in place of an edit. */
  list?: number;
  /** An element that must be clicked to learn what it opens, before there can be an edit. */
  clickToResolve?: Element;
  /** The same element in other items, to try if that click shows nothing. */
  otherExamples?: Element[];
  /** An element to click on the page after the edit is applied. */
  clickAfterEdit?: Element;
  /** The account action that the run would seem to perform. The person is asked to confirm it first. */
  action?: string;
  /** Returns the other edits that the click may have meant. */
  alternatives?: () => PageEdit[];
}

export const noProposal = (label: string): PickProposal => ({ effect: 'nothing', label, matches: [] });

/** Turns a proposal into an alternative with this button label. */
export const asAlternative = (message: string, proposal?: PickProposal): PageEdit[] =>
  proposal?.edit ? [{ ...proposal.edit, message }] : [];
