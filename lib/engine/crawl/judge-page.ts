import { shareOf } from '../../core/base/collections';
import { shorten } from '../../core/base/text';
import type { PageProfile } from '../../core/model/page-outline';
import { CUT_SHORT, type Problem } from '../../core/model/reader';
import { hasItems, isListPage, misdirectionOf } from './misdirected-list';
import type { ProfiledPage, Siblings } from './siblings';

/** Why a page may not be the one that was asked for. */
export interface Doubt {
  /** An `odd` page differs from its siblings, but nothing proves it wrong. It is the only kind without a problem. */
  kind: 'odd' | 'missing' | 'notice' | 'cut-short' | 'refused' | 'unreachable';
  problem?: Problem;
}

const ODD: Doubt = { kind: 'odd' };
const MOST = 0.8;

export function standInDoubt({ heading, title, notice }: PageProfile, isSoft404 = notice === 'missing'): Doubt {
  const kind = isSoft404 ? 'missing' : 'notice';
  const quoted = heading || title ? ` (“${shorten(heading || title, 60)}”)` : '';
  const message =
    kind === 'missing' ? 'The site showed its page for a wrong address' : 'The site showed another page in its place';
  return { kind, problem: { reason: 'stand-in', message: message + quoted } };
}

/** Compares a page with its siblings. One difference is variety, so a page is wrong only by two independent signs. */
export function judgePage(page: ProfiledPage, siblings: Siblings): Doubt | undefined {
  const peers = siblings.peersOf(page);
  const misdirection = misdirectionOf(page, peers);
  if (misdirection) return { kind: 'missing', problem: misdirection };
  const cut = truncationDoubt(page, peers, siblings);
  // Fragments of markup have no heading or title by which to tell them apart.
  const isFragment = ({ profile }: ProfiledPage) => !profile.heading && !profile.title && !profile.notice;
  if (cut?.problem || page.profile.isNamed || (isFragment(page) && peers.every(isFragment))) return cut;
  return (isListPage(page) ? listDoubt : recordDoubt)(page, peers, siblings) ?? cut;
}

/** True if the page lacks a column that most pages with other words have. */
function lacksColumn({ profile }: ProfiledPage, peers: ProfiledPage[]): boolean {
  if (!profile.filled.includes('0')) return false;
  const others = peers.filter((peer) => peer.profile.wording !== profile.wording);
  return [...profile.filled].some(
    (flag, i) => flag === '0' && shareOf(others, (peer) => peer.profile.filled[i] === '1') > 0.5,
  );
}

function truncationDoubt(page: ProfiledPage, peers: ProfiledPage[], siblings: Siblings): Doubt | undefined {
  const { ending } = page.profile;
  if (!ending || ending === 'closed') return;
  const cut: Doubt = { kind: 'cut-short', problem: CUT_SHORT };
  if (!peers.length) return ending === 'open-in-text' ? cut : ending === 'balanced' ? undefined : ODD;
  const shareThatIs = (...endings: unknown[]) => shareOf(peers, ({ profile }) => endings.includes(profile.ending));
  const closed = shareThatIs('closed');
  const isOpen = ending === 'open' || ending === 'open-in-text';
  if ((!closed && !(isOpen && shareThatIs('balanced', 'in-text') >= MOST)) || !siblings.haveTemplate) return;
  if (ending === 'balanced' && !(closed >= MOST && lacksColumn(page, peers))) return closed >= MOST ? ODD : undefined;
  // A template that omits its end tags does so at the same place on each page.
  const isOwnStyle = ({ profile }: ProfiledPage) =>
    profile.ending === ending && String(profile.shape) === String(page.profile.shape);
  const isTemplate = ending !== 'open-in-text' && peers.filter(isOwnStyle).length > 1;
  return isTemplate &&
    siblings.hasRareShape(
      page,
      peers.filter(({ profile }) => profile.ending === 'closed'),
    )
    ? undefined
    : cut;
}

function recordDoubt(page: ProfiledPage, peers: ProfiledPage[], siblings: Siblings): Doubt | undefined {
  const { profile, route } = page;
  const { notice, filled, heading, title, isNamed } = profile;
  const [hasValues, hasBlanks] = [filled.includes('1'), filled.includes('0')];
  // A recipe that keeps only filled rows expects pages that have nothing.
  if (!hasValues && route.hasFilledFilter) return;
  const wrong = () => standInDoubt(profile);
  const copies = siblings.countCopies(page, 'content', peers);
  if (!peers.length) {
    const isWrong = notice ? notice === 'missing' || hasBlanks || copies > 1 : copies > 2 && hasValues && hasBlanks;
    return isWrong ? wrong() : undefined;
  }

  const lacks = lacksColumn(page, peers);
  const isOdd = siblings.hasRareShape(page, peers) && (peers.length > 1 || lacks) && siblings.haveTemplate;
  const namesakes = siblings.countCopies(page, 'wording', peers);
  const labelled = isNamed === false ? peers.filter((peer) => peer.profile.isNamed !== undefined) : [];
  const lacksItemWords = labelled.length > 1 && shareOf(labelled, (peer) => peer.profile.isNamed) >= MOST;
  if (notice) return lacks || isOdd || lacksItemWords || namesakes > 1 ? wrong() : ODD;
  if (!lacks && !isOdd && namesakes < 2 && !lacksItemWords) return;

  // Where all pages have one heading, two sold-out products look the same.
  const others = peers.filter((peer) => peer.profile.wording !== profile.wording);
  const hasOwnName = !peers.some((peer) => peer.profile.heading === heading && peer.profile.title === title);
  const isRepeated = hasOwnName && ((copies > 1 && isOdd) || (copies > 2 && lacks));
  if (isRepeated || (lacksItemWords && (lacks ? isOdd || namesakes > 1 : copies > 2))) return wrong();
  const isRareWording =
    namesakes > 1 &&
    others.length > 1 &&
    !others.some((peer) => peer.profile.heading === heading && peer.profile.title === title);
  return isOdd || (lacks && (lacksItemWords || !hasValues)) || (isRareWording && (lacks || namesakes > 2))
    ? ODD
    : undefined;
}

/** Searches without hits look alike and lack the list, so neither is a sign here. */
function listDoubt(page: ProfiledPage, peers: ProfiledPage[], siblings: Siblings): Doubt | undefined {
  const { profile, route, pageNo } = page;
  const { notice, container } = profile;
  const lists = peers.filter(hasItems);
  const nameOf = ({ heading, title }: PageProfile) => (heading || title).replace(/\d+/g, '');
  if (lists.some((peer) => nameOf(peer.profile) === nameOf(profile)) && !notice) return;
  if (!hasItems(page)) {
    if (notice === 'blocked') return standInDoubt(profile);
    // A list that is paged by counting ends at a page that does not exist.
    if (pageNo > 1 && route.countsPages && notice) return;
    // "Products not found" is an answer to a search.
    if (notice && pageNo === 1 && /404|410|page/i.test(`${profile.heading} ${profile.title}`))
      return standInDoubt(profile);
    return lists.length > 0 && !route.hasFilledFilter ? ODD : undefined;
  }
  const isElsewhere = lists.length > 0 && lists.every((peer) => peer.profile.container !== container);
  const isOdd = isElsewhere && (lists.length > 1 || pageNo > 1) && siblings.haveTemplate;
  if (notice) return isElsewhere || siblings.hasRareShape(page, lists) ? standInDoubt(profile) : ODD;
  if (!isOdd) return;
  return siblings.countCopies(page, 'content', peers) > 1 && pageNo === 1 ? standInDoubt(profile) : ODD;
}
