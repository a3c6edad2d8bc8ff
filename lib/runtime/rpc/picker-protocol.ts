import type { PageMemory } from '../../core/model/page-memory';
import type { Field, PageType, Step } from '../../core/recipe/schema';
import type { Sample } from '../../engine/preview/samples';
import type { PageEdit, PickContext } from '../../page/propose/proposal';

// The panel and the picker talk over a port, because its end tells the picker to leave the page.
export const PICKER_PORT = 'picker';

/** The panel's state, as far as the picker needs it. */
export interface PickerState extends Omit<PickContext, 'document' | 'url' | 'anchor'> {
  /** Shown in place of `page` until the person picks something or keeps it. */
  offered?: PageType;
  picking: boolean;
  /** The actions that the person has said yes to. */
  allowedActions: string[];
  /** How many of the page type's frames the picker is inside. */
  depth: number;
  /** A run is reading this tab. */
  resting: boolean;
}

export type PickerKey = 'wider' | 'narrower' | 'next' | 'previous' | 'pick' | 'escape';

export const PICKER_KEYS: Record<string, PickerKey> = {
  ArrowUp: 'wider',
  ArrowDown: 'narrower',
  ArrowRight: 'next',
  ArrowLeft: 'previous',
  Enter: 'pick',
  Escape: 'escape',
};

/** One way to read a column, with what it gives. */
export interface ReadOption {
  read: string;
  value: string;
}

export interface PageInfo {
  url: string;
  title: string;
  signedIn: boolean;
  /** It is an API's answer, a feed or a CSV file. */
  isData: boolean;
}

/** What detection has found on the page. */
export interface PageSuggestions {
  /** The table to offer. */
  page: PageType;
  lists: { rows: number; example: string }[];
  /** Which of the lists the table is of. */
  chosen?: number;
  /** The page is about one thing. */
  isSingle: boolean;
  fields: { field: Field; value: string }[];
  data: { path: string; value: string }[];
  firstPage?: string;
  /** It has JSON in it. */
  hasData: boolean;
  /** The address of its feed. */
  feed?: string;
  /** A frame that may hold the list. */
  frame?: string;
}

export type ToPicker =
  | { kind: 'set'; setting: PickerState }
  | { kind: 'key'; key: PickerKey }
  | { kind: 'use'; on: boolean }
  | { kind: 'choose'; list?: number }
  | { kind: 'openItems' }
  | { kind: 'followScripted' }
  /** The person has said yes to the pick that they were asked about. */
  | { kind: 'goAhead' }
  | { kind: 'showGap'; column: string };

export type FromPicker =
  | ({ kind: 'arrived' } & PageInfo)
  | { kind: 'found'; found: PageSuggestions }
  | { kind: 'sample'; sample: Sample; readings: ReadOption[] }
  | { kind: 'memory'; memory: PageMemory }
  | { kind: 'edit'; edit: PageEdit }
  | { kind: 'others'; to: string; others: PageEdit[] }
  | { kind: 'refused'; why: string }
  /** `byKeys`: since their last click on the page, the person has aimed with keys pressed there. */
  | { kind: 'pointer'; over: boolean; aimed: boolean; byKeys: boolean }
  | { kind: 'frame'; index: number; src: string }
  | { kind: 'step'; step: Step; like?: { selector: string; count: number }; action?: string }
  /** It needs Gleaner's script in the page's own world, to click something without leaving. */
  | { kind: 'scripted' }
  | { kind: 'noItemLink' }
  /** A pick looks like an action, and waits for a yes. */
  | { kind: 'asks'; action: string; label: string; times: number; url?: string }
  | { kind: 'escape' }
  | { kind: 'undo'; redo: boolean };
