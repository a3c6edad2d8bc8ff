import { memoryKeysOf, mergeMemories, pageMemory } from '../../core/model/page-memory';
import type { Reader } from '../../core/model/reader';
import type { Memory, Recipe } from '../../core/recipe/schema';

/** A column that the first page lacks may be on the next. */
const PAGES_STUDIED = 3;

/** Has the first pages of a run remembered, for a recipe that was not picked here or has changed since. */
export function withPageMemory(read: Reader, recipe: Recipe, known: Memory | undefined) {
  const studied = new Map<string, number>();
  let learnt: Memory | undefined;
  const learningRead: Reader = async (request, emit, signal) => {
    if (request.kind !== 'page' || !request.visit) return read(request, emit, signal);
    const [{ page }, { type }] = [request, request.visit];
    const times = studied.get(type) ?? 0;
    if (times >= PAGES_STUDIED) return read(request, emit, signal);
    studied.set(type, times + 1);
    const has = { ...pageMemory(known, type), ...pageMemory(learnt, type) };
    const end = await read(
      { ...request, include: { memory: memoryKeysOf(page).some((key) => !has[key]) } },
      emit,
      signal,
    );
    if (end.memory) learnt = mergeMemories(recipe, { [type]: end.memory }, learnt);
    return end;
  };
  return { read: learningRead, learnt: () => learnt };
}
