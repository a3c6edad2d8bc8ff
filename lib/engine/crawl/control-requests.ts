// Requests that test a doubt. What they read goes into no table.
import type { PageProfile } from '../../core/model/page-outline';
import type { ReadEnd } from '../../core/model/reader';
import type { PageValues } from '../../core/model/values';
import { madeUpAddress } from './address-patterns';
import type { Doubt } from './judge-page';
import { doubtOfFailure, type ReviewedPage } from './page-group';
import { profileOf } from './page-profile';

export type ControlReader = (page: ReviewedPage, isMadeUp?: boolean) => Promise<ReadEnd & { values: PageValues[] }>;

export interface Doubted {
  page: ReviewedPage;
  doubt: Doubt;
}

interface Answer extends ReadEnd {
  profile?: PageProfile;
}

async function ask(read: ControlReader, page: ReviewedPage, isMadeUp?: boolean): Promise<Answer> {
  const { values, ...end } = await read(page, isMadeUp);
  const outline = values[0]?.outline;
  return { ...end, profile: outline && !end.problem ? profileOf(outline, values, page) : undefined };
}

/** Digits are left out, since a notice may count down or quote a request's number. */
const nameOf = ({ heading, title, filled }: PageProfile) => `${filled} ${`${heading} ${title}`.replace(/\d+/g, '')}`;

function isAnswerOf({ problem, status, profile, finalUrl }: Answer, { page, doubt }: Doubted): boolean {
  if (problem) {
    const kind = doubtOfFailure(problem, status)?.kind;
    return kind === 'missing' ? problem.message === doubt.problem?.message : kind === doubt.kind;
  }
  if (finalUrl === page.finalUrl && finalUrl !== page.url && !page.inputs) return true;
  return (
    !!profile && !!page.profile && profile.wording === page.profile.wording && profile.filled === page.profile.filled
  );
}

/** Requests a page that was sound. Returns those of the doubted pages that it has come to look like. */
export async function pagesBlockedLike(
  read: ControlReader,
  sound: ReviewedPage,
  doubted: Doubted[],
): Promise<Doubted[]> {
  const answer = await ask(read, sound);
  const [before, after] = [sound.profile, answer.profile];
  const hasChanged = before?.wording !== after?.wording || before?.filled !== after?.filled;
  if (!answer.problem && !hasChanged && answer.finalUrl === sound.finalUrl) return [];
  const isRenamed = !!before && !!after && nameOf(before) !== nameOf(after);
  return doubted.filter(
    (each) =>
      isAnswerOf(answer, each) || (isRenamed && each.page.profile && nameOf(each.page.profile) === nameOf(after)),
  );
}

/** Requests a doubted page, and returns whether it gets the same answer. */
export async function isStillDoubted(read: ControlReader, doubted: Doubted): Promise<boolean> {
  const answer = await ask(read, doubted.page);
  const { profile } = doubted.page;
  return isAnswerOf(answer, doubted) || (!!answer.profile && !!profile && nameOf(answer.profile) === nameOf(profile));
}

/** Requests an address that names no page, and returns the site's own soft 404 if it has one. */
export async function soft404Of(
  read: ControlReader,
  sound: ReviewedPage,
  other: string,
): Promise<PageProfile | undefined> {
  const url = madeUpAddress(sound.url, other);
  const { profile } = url === sound.url ? { profile: undefined } : await ask(read, { ...sound, url }, true);
  // The site may ignore the part that was changed, or make up a page for any number.
  return profile && sound.profile && nameOf(profile) !== nameOf(sound.profile) ? profile : undefined;
}

export const looksLike = (page: PageProfile, soft404: PageProfile) =>
  page.wording === soft404.wording ||
  (nameOf(page) === nameOf(soft404) && String(page.shape) === String(soft404.shape));
