import { hash } from '../base/hash';
import { readsAs, readsWholeScope } from '../recipe/read';
import type { Field, Link, List, Memory, PageType, Recipe, Scope } from '../recipe/schema';
import { scopesIn } from '../recipe/scopes';

export type PageMemory = Memory[string];

/** A field or a link. */
export interface RememberedPart {
  key: string;
  selector: string;
  read?: string;
  field?: Field;
  link?: Link;
}

const keyFrom = (...texts: (string | undefined)[]) => (hash(texts.join('\n')) % 36 ** 6).toString(36);

/** Memory is keyed by selectors, so it outlasts a new name, and lapses when the column is picked again. */
export const listMemoryKey = (list: List) => keyFrom(list.selector);
export const NEXT_MEMORY_KEY = 'next';

export function rememberedPartsOf(scope: Scope): RememberedPart[] {
  const outer = (scope as List).selector;
  const fields = (scope.fields ?? []).flatMap((field) =>
    readsAs(field.read, 'visit') ? [] : { selector: field.selector ?? '', read: field.read, field },
  );
  const links = (scope.links ?? []).flatMap((link) =>
    link.by || link.address || link.read === 'visit:address'
      ? []
      : { selector: link.selector, read: link.read ?? 'link', link },
  );
  return [...fields, ...links].map((part) => ({ ...part, key: keyFrom(outer, part.selector, part.read) }));
}

/** True if the part is one element's value, and so has a fingerprint. */
export const hasFingerprint = ({ read = '', selector }: RememberedPart) =>
  !readsWholeScope(read) && !readsAs(read, 'pairs', 'group') && !!selector;

export function memoryKeysOf(page: PageType): string[] {
  const inScope = ({ scope }: { scope: Scope }) => [
    ...rememberedPartsOf(scope).map(({ key }) => key),
    ...(scope.lists ?? []).map(listMemoryKey),
  ];
  return [...[...scopesIn(page)].flatMap(inScope), ...(page.next ? [NEXT_MEMORY_KEY] : [])];
}

/** Merges what the memories hold of the recipe as it now is. Of two that know a part, the later wins. */
export function mergeMemories({ pages }: Recipe, ...memories: (Memory | undefined)[]): Memory | undefined {
  const entries = Object.entries(pages).flatMap(([type, page]) => {
    const known: PageMemory = Object.assign({}, ...memories.map((memory) => pageMemory(memory, type)));
    const kept = memoryKeysOf(page).flatMap((key) => (known[key] ? [[key, known[key]]] : []));
    return kept.length ? [[type, Object.fromEntries(kept)]] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

export const pageMemory = (memory: Memory | undefined, type: string): PageMemory =>
  (memory && Object.hasOwn(memory, type) && memory[type]) || {};
