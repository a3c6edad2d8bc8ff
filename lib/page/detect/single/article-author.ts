import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { readStructuredData } from '../../values/data/structured-data';
import { zoneWeight } from '../signals/zones';
import { type ArticlePart, findStated, siteNameOf } from './article-title';
import { AUTHOR_LINK, bylineTextsOf, isInSentence, namesOf, nearestFirst, type PageText } from './byline-texts';

/** Matches the words that lead to an author's name. A bare "by" may follow a date or a separator. */
const LABEL =
  /(?:^\W*|[|·•—–,]\s*|\d\s+|\b(?:[ap]m|ago)\s+)(?:(?:(?:written|posted|published|authored|story|article|analysis|opinion|words|text|reported|(?:last )?updated)(?: and \w+)? )?by\b|(?:geschrieben )?von\b|(?:écrit |publié )?par\b|(?:escrito )?por\b|door\b|(?:about the )?(?:authors?(?:\(s\))?|autor(?:in|a|e)?|auteur|writer|автор|作者)(?=\s*(?:[:：]|$)))\s*[:：]?\s*/iu;
/** Matches a credit for other work than writing, whose name follows. */
const OTHER_CREDIT =
  /\b(review|edit|check|verifi|research|approv|photo|image|illustrat|translat|sponsor|power|present|design|trust)\w*( by)?\s*:?$/i;
const NAME_END =
  /\s*(?:[|·•—–(/]|\s-\s|\.\s+(?=\p{L}{3,} by\b)|,?\s(?:on|in|at|for|am|le|updated|published|posted|last)\b|,?\s*(?:\p{L}+\.? )?\d).*$/iu;
const NOT_A_NAME =
  /^(by|and|the|via|authors?|staff|home|blog|news|more|share|follow|about|contact|e-?mail|print|twitter|facebook|linkedin|instagram|website|subscribe|updated|published|posted|written|bio|profile)\W*$|^(view|visit|on|see|read|more|all|follow|share|about|meet|learn|posted|published|updated|written|last|sign|log)\s|\b(by|on|min|read|comments?|posts|articles)\W*$|[:：?!@]|^https?/i;
const JOB_TITLE = /, [^,]*\b(writer|editor|reporter|correspondent|contributor|columnist|staff)\b.*$/i;
const JOINER = /^(,|,? ?(and|&|und|et|y|e))$/i;
const AUTHOR_TAGS = ['author', 'article:author', 'parsely-author', 'sailthru.author', 'dc.creator', 'citation_author'];

/** How a page shows that a name is its author's, the surest way first. */
const SIGNS = ['label', 'link', 'class'] as const;

interface Byline extends PageText {
  names: string[];
  sign: (typeof SIGNS)[number] | 'stated';
}

/** Returns an article's authors, without the "By". */
export const findArticleAuthor = memoize((document: Document): ArticlePart | undefined => {
  const stated = findStatedAuthor(document);
  const isStated = (name: string) => !!stated?.value.toLowerCase().split(', ').includes(name.toLowerCase());
  const bylines = findBylines(bylineTextsOf(document), isStated);
  const near = nearestFirst(bylines.filter(({ isNear }) => isNear));
  const far = bylines.filter(({ isNear, distance }) => !isNear && distance > 0);
  const surest = (some: Byline[], signs: readonly string[]) =>
    signs.map((wanted) => some.find(({ sign }) => sign === wanted)).find(Boolean);
  const isSite = stated?.value === siteNameOf(document);
  const shown =
    (isSite ? undefined : near.find(({ names }) => names.some(isStated))) ??
    surest(near, stated && !isSite ? ['label', 'link'] : SIGNS) ??
    (stated && !isSite ? undefined : surest(far.filter(isClosingCredit), ['link', 'label', 'class']));
  const value = shown?.names.join(', ') ?? '';
  return shown ? { value, element: shown.element, signature: shown.isNear ? shown.element : undefined } : stated;
});

const isClosingCredit = ({ element, sign, names }: Byline) =>
  !element.closest('body > footer, [role=contentinfo], table') &&
  (sign === 'link' ||
    (names[0]?.includes(' ') &&
      (sign === 'label' ? zoneWeight(element) === 1 : /\bauthor (\w+ )?(name|title)\b/.test(namesOf(element)))));

function findStatedAuthor(document: Document): ArticlePart | undefined {
  const names = [...new Set(readStructuredData(document.documentElement, 'Article.author', document.baseURI))];
  const isValid = (value: string) => !/^(https?:|@)|[/{]|^\P{L}*$|^\w+(\.\w+){2,}$/u.test(value);
  if (names.length > 1 && names.every(isValid)) return { value: names.join(', ') };
  const hasCard = findStated(document, ['twitter:label1'], (label) => /written by|author/i.test(label));
  const stated = findStated(
    document,
    ['Article.author', ...AUTHOR_TAGS, ...(hasCard ? ['twitter:data1'] : [])],
    isValid,
  );
  return stated && /^by /i.test(stated.value) ? { value: stated.value.slice(3) } : stated;
}

function findBylines(texts: PageText[], isStated: (name: string) => boolean): Byline[] {
  const bylines: Byline[] = [];
  for (let i = 0; i < texts.length; i++) {
    const start = texts[i] as PageText;
    if (start.text.length > 150) continue;
    if (OTHER_CREDIT.test(start.text) && /(by|:)$/i.test(start.text) && !LABEL.test(start.text)) {
      i++;
      continue;
    }
    const label = LABEL.exec(start.text);
    const rest = label ? start.text.slice(label.index + label[0].length) : start.text;
    const at = label && !rest ? i + 1 : i;
    const first = texts[at];
    const sign = label ? 'label' : isStated(rest) ? 'stated' : signOf(start.element);
    const link = !label && start.element.closest(AUTHOR_LINK);
    // A link may split its name for styling.
    const whole =
      link && textOf(link).startsWith(rest) && !textOf(link).includes('\n') && textOf(link).length < rest.length + 3
        ? textOf(link)
        : rest;
    const name = first && sign && nameIn(whole || first.text, sign !== 'class', isStated);
    if (!name || isInSentence(start.element)) continue;
    const names = [name];
    for (i = at; ; ) {
      const isJoined = JOINER.test(texts[i + 1]?.text ?? '');
      const next = texts[i + (isJoined ? 2 : 1)];
      const isListed = next?.element.closest(AUTHOR_LINK) && next.element.closest('a') !== first.element.closest('a');
      const other =
        next && (isJoined ? isLike(next.element, first.element) : isListed) && nameIn(next.text, false, isStated);
      if (!other) break;
      if (!names.includes(other)) names.push(other);
      i += isJoined ? 2 : 1;
    }
    bylines.push({ ...first, names, sign });
  }
  return bylines;
}

/** A job title after a comma is marked up differently from the name before it. */
const isLike = (a: Element, b: Element) =>
  a.localName === b.localName && a.getAttribute('class') === b.getAttribute('class');

function signOf(element: Element): Byline['sign'] | undefined {
  if (element.closest(AUTHOR_LINK)) return 'link';
  return /\b(authors?|byline|writer)\b/.test(namesOf(element)) ? 'class' : undefined;
}

/** Returns the name at the start of a text. `mayBeHandle` allows one word in lower case, such as "admin". */
function nameIn(text: string, mayBeHandle: boolean, isStated: (name: string) => boolean): string | undefined {
  if (isStated(text)) return text;
  const name = text
    .replace(NAME_END, '')
    .replace(/[\s,;»-]+$|,? (and|&)( the)?$/, '')
    .replace(JOB_TITLE, '');
  const words = name.split(' ');
  const lower = words.filter((word) => /^\p{Ll}{4}/u.test(word));
  const isName =
    /^\p{L}./u.test(name) &&
    words.length <= (/,| and | & /.test(name) ? 14 : 5) &&
    (!lower.length ||
      (mayBeHandle && words.length === 1) ||
      (lower.length === 1 && /^\p{Lu}/u.test(name) && words.length > 2)) &&
    !NOT_A_NAME.test(name) &&
    kindOf(name) === 'words';
  return isName ? name : undefined;
}
