import { batch, signal } from '@preact/signals';
import { unusedName } from '../../core/base/text';
import { findPageType, linksIn } from '../../core/recipe/scopes';
import { normaliseAddress } from '../../core/url/address';
import type { PreviewPage } from '../../engine/preview/preview';
import { sampleLinks } from '../../engine/preview/samples';
import type { LinkedName } from '../../page/detect/single/linked-item';
import { pageNameFor, withLink, withoutLinksTo } from '../../page/propose/edit-page';
import type { LinkChoice, OpenedLink } from '../../page/propose/proposal';
import { withPage } from '../../recipe-io/edit/changes';
import type { PanelBuilder } from './panel-builder';

/** Remembers which link opens each page type, and which other links its items have. */
export class LinkChoices {
  private readonly byType = signal<ReadonlyMap<string, OpenedLink>>(new Map());

  constructor(private readonly builder: PanelBuilder) {}

  /** Takes the tab to the page of a link that has just been picked. */
  open(link: OpenedLink): void {
    this.byType.value = new Map(this.byType.value).set(link.type, link);
    this.builder.goTo(link);
  }

  /** Returns the item's name, as the link showed it by which the tab was taken to this page. */
  nameOf({ type, url }: PreviewPage): LinkedName | undefined {
    const link = this.byType.value.get(type);
    return link && normaliseAddress(link.url) === normaliseAddress(url) ? link.name : undefined;
  }

  /** True if the link that opens a page type is known to show a page, so that others like it may be read unasked. */
  isKnownPage(type: string): boolean {
    return !!this.byType.value.get(type)?.isKnownPage;
  }

  /** A link that was picked before this panel opened is known only by where it leads. */
  choicesFor(type: string, from: string): { current?: Partial<LinkChoice>; others: LinkChoice[] } {
    const recipe = this.builder.shownRecipe.value;
    const link = linksIn(findPageType(recipe, from) ?? {}).find(({ to }) => to === type);
    const choices = this.byType.value.get(type)?.choices ?? [];
    const current = choices.find(({ selector }) => selector === link?.selector);
    if (current) return { current, others: choices.filter((each) => each !== current) };
    const links = sampleLinks(recipe, this.builder.editor.samples.value);
    return { current: links.find((each) => each.type === type), others: [] };
  }

  /** Opens another of the item's links. It leads to another kind of page, so the old page type's columns are dropped. */
  switchTo(type: string, from: string, { selector, label, url, isKnownPage }: LinkChoice): void {
    const { builder } = this;
    const opened = this.byType.value.get(type);
    const recipe = builder.editor.recipe.value;
    const page = findPageType(recipe, from);
    if (!opened || !page) return;
    const { [type]: _, ...pages } = recipe.pages;
    const to = unusedName(pageNameFor(url), Object.keys(pages));
    const linked = withLink(page, opened.path, { selector, to });
    const changed = withPage({ ...recipe, pages }, from, to === type ? linked : withoutLinksTo(linked, type));
    batch(() => {
      builder.editor.selectType(from);
      builder.changeBehindOffer(() => changed);
      this.open({ ...opened, type: to, label, url, isKnownPage, name: undefined });
      builder.showNotice(`The run will open each link like “${label}”.`);
    });
  }
}
