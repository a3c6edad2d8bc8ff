import { computed, signal } from '@preact/signals';
import { expandAddresses } from '../../core/recipe/ranges';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { leadsOf } from '../../engine/preview/samples';
import type { Workbench } from './workbench';

const STARTS_CHECKED = 100;

export interface Question {
  action: string;
  /** The words on the link or button, and how many there are on this page. */
  label?: string;
  times?: number;
  url?: string;
}

/** Asks the person before the recipe opens or clicks something that looks like an action. */
export class ActionQuestion {
  readonly open = signal<Question | undefined>(undefined);
  private onYes?: () => void;

  /** The actions that a run would meet and refuse, going by the preview. */
  readonly ahead = computed(() => {
    const { shown, samples, draft } = this.bench;
    const starts = expandAddresses(shown.value.start.urls ?? []).take(STARTS_CHECKED);
    const links = [...starts.map((url) => ({ url })), ...leadsOf(shown.value, samples.value)];
    const met = links.flatMap((link): Question[] => {
      const action = refusalOfAction(link, draft.allowedActions.value)?.action;
      return action ? [{ action, url: link.url }] : [];
    });
    return Array.from(Map.groupBy(met, ({ action }) => action).values(), ([first]) => first as Question);
  });

  constructor(private readonly bench: Workbench) {}

  ask(question: Question, onYes?: () => void): void {
    if (this.bench.draft.allowedActions.value.includes(question.action)) return;
    this.open.value = question;
    this.onYes = onYes;
  }

  answer(isYes: boolean): void {
    const question = this.open.value;
    this.open.value = undefined;
    if (!question || !isYes) return;
    this.bench.draft.allow(question.action);
    this.onYes?.();
  }
}
