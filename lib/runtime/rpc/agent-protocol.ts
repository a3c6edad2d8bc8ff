import type { Extraction } from '../../core/model/content';
import type { Problem } from '../../core/model/reader';
import type { PageValues } from '../../core/model/values';
import type { PageType, Step } from '../../core/recipe/schema';
import type { PageActivity } from './main-world-bridge';

// The worker does all the waiting, since a hidden page's timers are slow. So every call is answered at once.

export const AGENT_PORT = 'agent';

/** An item as it stands in the page at one moment. */
export interface ItemSnapshot {
  /** Of its element, which a page may use again for another item. */
  id: number;
  /** Which of the page type's lists it is in. */
  list: number;
  /** Hashes: of its picked values with clocks blurred; of those values and all its words; of its first value. */
  mark: number;
  whole: number;
  first: number;
  /** How far down its pane it lies. */
  y: number;
  /** It lacks a value that others have, and has not been on screen yet. */
  unripe?: true;
}

export interface PageSnapshot extends Partial<PageActivity> {
  url: string;
  /** The document is still being parsed, or is about to be replaced. */
  loading: boolean;
  /** Its pictures and late scripts have arrived too. */
  complete: boolean;
  hidden: boolean;
  /** Changes whenever a picked value does. */
  print: number;
  /** Which of the columns have a value somewhere. */
  filled: 'none' | 'some' | 'all';
  /** Items in sight are blank, or say that they are loading. */
  placeholders?: boolean;
  /** The items that have not been taken, with those just before them. Absent when they are as they were. */
  sightings?: ItemSnapshot[];
}

/** Why a step cannot be done yet, or at all. */
export type StepFailure = 'missing' | 'disabled' | 'no-option' | 'password' | 'unfit';

export type StepKey = 'ArrowDown' | 'Enter';

/** The buttons of a step, or else of the page type's Next, without those whose keys are `retired`. */
export interface ButtonQuery {
  step?: Step;
  retired: number[];
}

export type ScrollTarget = 'top' | 'last' | 'on' | { y: number };

export interface AgentApi {
  /** `follows`: its items are to be told apart as they come and go. */
  begin(job: { page: PageType; follows: boolean; allowedActions?: string[] }): { url: string; supplies: boolean };
  pulse(): PageSnapshot;
  /** The whole page. */
  read(): Extraction;
  markup(): string;
  /** The page's own values with these items, which then count as taken. `passed` count as taken too. */
  take(items: { ids: number[]; passed?: number[] }): PageValues;
  wall(asked: string): Problem | undefined;
  perform(step: Step): StepFailure | undefined;
  /** In the field that was last typed into. */
  pressKey(key: StepKey): void;
  choices(step: Step): string[];
  /** Its Next or Load more, if that can be pressed. */
  next(among: ButtonQuery): { url?: string; key: number } | undefined;
  pressNext(among: ButtonQuery): void;
  /** A hash of each match. */
  marks(selector: string): number[];
  /** Scrolls the pane of these matches by a screen. Gives whether it moved. */
  scrollBeside(selector: string): boolean;
  /** Gives whether the pane moved. */
  scroll(to: ScrollTarget): boolean;
  /** Clicks an item's reveal button, or its nth link that opens by script. Gives whether it has one. */
  pressIn(target: { id: number; link?: number }): boolean;
  /** Lets the page go where it likes again, after a link was pressed. */
  release(): void;
  /** A frame's place among the page's frames. */
  frame(selector: string): { index: number; src: string } | undefined;
  /** Loads this frame again as one of Gleaner's own. */
  adopt(): boolean;
}
