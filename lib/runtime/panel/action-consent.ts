import { computed, signal } from '@preact/signals';
import { expandAddresses } from '../../core/recipe/ranges';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { sampleLinks } from '../../engine/preview/samples';
import type { ActionQuestion } from '../rpc/picker-protocol';
import type { PanelBuilder } from './panel-builder';

const MAX_STARTS_CHECKED = 100;

/** Asks the person before the recipe opens or clicks something that looks like an action. */
export class ActionConsent {
  readonly #pending = signal<{ question: ActionQuestion; resolve(isAllowed: boolean): void } | undefined>(undefined);

  readonly question = computed(() => this.#pending.value?.question);
  /** The actions that a run would meet and refuse, going by the preview. */
  readonly refusedActions = computed(() => {
    const { shownRecipe, editor } = this.builder;
    const starts = expandAddresses(shownRecipe.value.start.urls ?? []).take(MAX_STARTS_CHECKED);
    const links = [...starts.map((url) => ({ url })), ...sampleLinks(shownRecipe.value, editor.samples.value)];
    const refused = links.flatMap((link): ActionQuestion[] => {
      const action = refusalOfAction(link, editor.allowedActions.value)?.action;
      return action ? [{ action, url: link.url }] : [];
    });
    return Array.from(Map.groupBy(refused, ({ action }) => action).values(), ([first]) => first as ActionQuestion);
  });

  constructor(private readonly builder: PanelBuilder) {}

  /** Resolves with the person's answer. A new question answers the previous one with no. */
  async ask(question: ActionQuestion): Promise<boolean> {
    if (this.builder.editor.allowedActions.value.includes(question.action)) return true;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#pending.value?.resolve(false);
    this.#pending.value = { question, resolve };
    return promise;
  }

  answer(isAllowed: boolean): void {
    const pending = this.#pending.value;
    this.#pending.value = undefined;
    if (pending && isAllowed) this.builder.editor.allowAction(pending.question.action);
    pending?.resolve(isAllowed);
  }
}
