import { computed, signal } from '@preact/signals';
import { expandAddresses } from '../../core/recipe/ranges';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { sampleLinks } from '../../engine/preview/samples';
import type { PanelBuilder } from './panel-builder';

const MAX_STARTS_CHECKED = 100;

export interface ActionQuestion {
  action: string;
  /** The words on the link or button, and how many there are on this page. */
  label?: string;
  times?: number;
  url?: string;
}

/** Asks the person before the recipe opens or clicks something that looks like an action. */
export class ActionConsent {
  readonly question = signal<ActionQuestion | undefined>(undefined);
  private onYes?: () => void;

  /** The actions that a run would meet and refuse, going by the preview. */
  readonly refusedActions = computed(() => {
    const { shown, samples, draft } = this.bench;
    const starts = expandAddresses(shown.value.start.urls ?? []).take(MAX_STARTS_CHECKED);
    const links = [...starts.map((url) => ({ url })), ...sampleLinks(shown.value, samples.value)];
    const met = links.flatMap((link): ActionQuestion[] => {
      const action = refusalOfAction(link, draft.allowedActions.value)?.action;
      return action ? [{ action, url: link.url }] : [];
    });
    return Array.from(Map.groupBy(met, ({ action }) => action).values(), ([first]) => first as ActionQuestion);
  });

  constructor(private readonly bench: PanelBuilder) {}

  ask(question: ActionQuestion, onYes?: () => void): void {
    if (this.bench.draft.allowedActions.value.includes(question.action)) return;
    this.question.value = question;
    this.onYes = onYes;
  }

  answer(isYes: boolean): void {
    const question = this.question.value;
    this.question.value = undefined;
    if (!question || !isYes) return;
    this.bench.draft.allow(question.action);
    this.onYes?.();
  }
}
