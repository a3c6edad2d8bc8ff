import { isLocal } from '../../lib/address/sites';
import { addressesIn, type Cell } from '../../lib/rows/row';
import type { Marked } from '../../lib/view/snippet';

const PICTURES_SHOWN = 4;

export function Marks({ text }: { text: Marked }) {
  return <>{text.map((piece, i) => (i % 2 ? <mark key={i}>{piece}</mark> : piece))}</>;
}

/** A site cannot have the dashboard call an address on the person's own network, unless it is there itself. */
export function Pictures({ cell, pageUrl }: { cell: Cell; pageUrl: string }) {
  const isSafe = (url: string) => !isLocal(url) || new URL(url).hostname === new URL(pageUrl).hostname;
  return (
    <>
      {addressesIn(cell)
        .filter(isSafe)
        .slice(0, PICTURES_SHOWN)
        .map((url) => (
          <img key={url} src={url} alt="" referrerpolicy="no-referrer" />
        ))}
    </>
  );
}
