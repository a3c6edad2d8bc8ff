import { batch } from '@preact/signals';
import { withCrawl } from '../../core/recipe/crawl-settings';
import type { PageType } from '../../core/recipe/schema';
import { singleStartAddress } from '../../core/recipe/start';
import { isWebAddress } from '../../core/url/address';
import { PACES } from '../../engine/crawl/paces';
import type { Sample } from '../../engine/preview/samples';
import { leadsToStart, pageTypeAt } from '../../engine/preview/samples';
import { newRecipe, withPage, withStartAddress } from '../../recipe-io/edit/changes';
import type { FormState, FromPicker, PageInfo, PageSuggestions } from '../rpc/picker-protocol';
import type { PanelBuilder } from './panel-builder';

/** Turns the picker's events into calls on the builder and its editor. */
export class PickerEvents {
  private adoptsNext = false;

  constructor(private readonly builder: PanelBuilder) {}

  /** Makes the page type take the Next that detection finds on the page that comes. */
  adoptDetectedNext(): void {
    this.adoptsNext = true;
  }

  handle(event: FromPicker): void {
    batch(() => {
      // The handlers need the tab's state from before the event.
      this.dispatch(event);
      this.builder.tab.track(event);
    });
    // The batch has sent the picker its new state, so the pick is drawn before this slower call is answered.
    if (event.kind === 'edit' && event.hasAlternatives) void this.builder.offerAlternatives();
  }

  private dispatch(event: FromPicker): void {
    const { builder } = this;
    const { editor } = builder;
    if (event.kind === 'arrived') this.onArrival(event.info);
    else if (event.kind === 'sample') this.onSample(event.sample, event.form);
    else if (event.kind === 'otherSamples') editor.setOtherSamples(event.samples);
    else if (event.kind === 'suggestions') this.onSuggestions(event.suggestions);
    else if (event.kind === 'memory') editor.addMemory({ [editor.type.value]: event.memory });
    else if (event.kind === 'edit') builder.applyEdit(builder.pagingTrial.withChosenScrolling(event.edit));
    else if (event.kind === 'amend') this.onAmend(event.before, event.page);
    else if (event.kind === 'refused') builder.showError(event.reason.replace(/\.?$/, '.'));
    else if (event.kind === 'escape') builder.escape();
    else if (event.kind === 'undo') builder.undo();
    else if (event.kind === 'redo') builder.redo();
    else if (event.kind === 'step') builder.recording.add(event);
    else if (event.kind === 'dismissal') builder.recording.setOptional(event.label, event.isDismissal);
    else if (event.kind === 'noItemLink') {
      builder.setMode({ at: 'link' });
      builder.showError('Gleaner cannot tell what opens an item’s own page, so it has opened nothing.');
    }
  }

  private onSuggestions({ page: { next } }: PageSuggestions): void {
    const { editor, isBlank } = this.builder;
    const page = editor.page.value;
    if (this.adoptsNext && next && !isBlank.value && !page.next && !page.onlyThisPage)
      editor.amend(withPage(editor.recipe.value, editor.type.value, { ...page, next }));
    this.adoptsNext = false;
  }

  private onAmend(before: PageType, page: PageType): void {
    const { editor } = this.builder;
    if (JSON.stringify(before) === JSON.stringify(editor.page.value))
      editor.amend(withPage(editor.recipe.value, editor.type.value, page));
  }

  private onArrival({ url, title, signedIn }: PageInfo): void {
    const { builder } = this;
    const { editor, tab } = builder;
    if (tab.picker.frameDepth || !isWebAddress(url)) return;
    const type = pageTypeAt(url, editor.recipe.value, editor.samples.value);
    const hasBrowsed = !tab.destination.value && builder.mode.value.at !== 'record';
    if (type && hasBrowsed) {
      // The table that was offered on an opened page is kept when the person goes back from it.
      if (type !== editor.type.value && !editor.isStartType.value) builder.keepOffer();
      editor.selectType(type);
    }
    // Until something is picked, the recipe starts wherever the person goes.
    const recipe = editor.recipe.value;
    if (!editor.isStartType.value || Object.keys(editor.page.value).length || !singleStartAddress(recipe)) return;
    editor.replaceUnsaved(
      editor.id.value === undefined
        ? withCrawl(newRecipe(url, title), signedIn ? PACES.Gentle : {})
        : withStartAddress(recipe, url),
    );
  }

  private onSample(reported: Sample, form?: FormState): void {
    const { editor, tab, liveCheck, pagingTrial } = this.builder;
    if (!tab.isConnected) return;
    const sample = this.builder.pageData.complete(
      tab.picker.frameDepth ? { ...reported, url: tab.url.value, frameUrl: reported.url } : reported,
    );
    editor.addSample(sample, tab.destination.value);
    // Only looking at a recipe must not change it.
    if (editor.canUndo.value) {
      const recipe = editor.recipe.value;
      const precedesStart = leadsToStart(recipe, editor.samples.value, { ...sample, type: editor.type.value });
      if (precedesStart) editor.amend(withStartAddress(recipe, sample.url));
      editor.addNeededSites();
    }
    // The check fetches within the recipe's sites, so it comes after they are added.
    liveCheck.check(sample);
    pagingTrial.check(sample);
    this.builder.submittedForm.check(sample, form);
  }
}
