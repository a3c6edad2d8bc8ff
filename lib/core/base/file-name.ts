const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
const MOST_LETTERS = 50;

/** A name that every system accepts, whatever the recipe is called. */
export function fileName(title: string, ending: string, time?: number): string {
  const words = title.replace(/[^\p{L}\p{M}\p{N}&'()+,_-]+/gu, ' ').trim();
  const stem = [...words].slice(0, MOST_LETTERS).join('').trim();
  // Swedish writes dates as ISO 8601 does, here in the person's time zone.
  const day = time === undefined ? '' : ` ${new Date(time).toLocaleDateString('sv')}`;
  return `${!stem || RESERVED.test(stem) ? `Gleaner ${stem}`.trim() : stem}${day}${ending}`;
}
