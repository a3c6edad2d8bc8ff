import robotsParser from 'robots-parser';
import type { Problem, ReadEnd } from '../read/reader';

const AGENT = 'Gleaner';

export interface RobotsVerdict {
  problem?: Problem;
  delayMs?: number;
}

/** Judges addresses by their origin's robots.txt (RFC 9309), which it reads once. */
export function robotsJudge(readText: (url: string) => Promise<ReadEnd & { text?: string }>) {
  const origins = new Map<string, Promise<(url: string) => RobotsVerdict>>();

  async function load(address: string): Promise<(url: string) => RobotsVerdict> {
    const { text = '', problem, status = 0 } = await readText(address);
    const unanswered = problem?.reason === 'network' || problem?.reason === 'timeout';
    if (unanswered) return () => ({ problem });
    if (status >= 500 || status === 429) {
      return () => ({ problem: { reason: 'http', message: `The site’s robots.txt answered HTTP ${status}` } });
    }
    const rules = robotsParser(address, text);
    const delayMs = (rules.getCrawlDelay(AGENT) ?? 0) * 1000;
    const refusal: Problem = { reason: 'robots', message: 'The site’s robots.txt asks crawlers not to read this page' };
    return (url) => (rules.isDisallowed(url, AGENT) ? { problem: refusal } : { delayMs });
  }

  return async (url: string): Promise<RobotsVerdict> => {
    const address = new URL('/robots.txt', url).href;
    const judge = origins.get(address) ?? load(address);
    origins.set(address, judge);
    return (await judge)(url);
  };
}
