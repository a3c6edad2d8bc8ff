import { maxBy } from '../../core/base/collections';
import { cellText, ownColumns, type Row } from '../../core/model/row';
import { isPrefixTerm, normaliseTerm, SEARCH_TOKEN, tokenize } from './terms';

const [LETTERS_BEFORE, LETTERS] = [30, 200];
const MAX_HITS = 200;

/** Pieces of text, of which every second one is a word that was searched for. */
export type HighlightedParts = string[];

function hitsIn(text: string, query: string): { from: number; to: number; term: number }[] {
  const terms = tokenize(query).map(normaliseTerm);
  const hitOf = ({ 0: word, index }: RegExpExecArray) => {
    const found = normaliseTerm(word);
    const term = terms.findIndex((each, i) => (isPrefixTerm(each, i, terms) ? found.startsWith(each) : found === each));
    return term < 0 ? [] : [{ from: index, to: index + word.length, term }];
  };
  return terms.length ? text.matchAll(SEARCH_TOKEN).flatMap(hitOf).take(MAX_HITS).toArray() : [];
}

export function highlightMatches(text: string, query: string): HighlightedParts {
  const cuts = [0, ...hitsIn(text, query).flatMap(({ from, to }) => [from, to])];
  return cuts.map((cut, i) => text.slice(cut, cuts[i + 1]));
}

/** Returns the passage of a row that has the most search terms. A tie goes to the longer cell. */
export function searchSnippetOf(row: Row, query: string): HighlightedParts {
  const passages = ownColumns(row)
    .map(cellText)
    .flatMap((text) => {
      const hits = /^https?:\/\/\S*$/.test(text) ? [] : hitsIn(text, query);
      const termsFrom = (start: number) =>
        new Set(hits.filter(({ from }) => from >= start && from < start + LETTERS / 3).map(({ term }) => term)).size;
      return hits.map(({ from }) => ({ text, from, score: termsFrom(from) - 1 / (text.length + 1) }));
    });
  const { text = '', from = 0 } = maxBy(passages, ({ score }) => score) ?? {};
  const before =
    from > LETTERS_BEFORE
      ? text.slice(from - LETTERS_BEFORE, from).replace(/^(\S{0,15}\s)?/, '…')
      : text.slice(0, from);
  return highlightMatches(`${before}${text.slice(from, from + LETTERS)}`.replace(/\s+/g, ' ').toWellFormed(), query);
}
