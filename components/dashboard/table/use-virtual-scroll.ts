import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const HEADER_PX = 32;
/** Chrome lays out nothing taller than some 33 million device pixels. */
const MAX_HEIGHT_PX = 8_000_000;

/** Scrolls through rows of equal height, of which only the visible ones are drawn. */
export function useVirtualScroll(rows: number, rowPx: number) {
  const box = useRef<HTMLElement>(null);
  const [viewPx, setViewPx] = useState(0);
  const [wanted, setFirst] = useState(0);
  const fit = Math.max(1, Math.floor((viewPx - HEADER_PX) / rowPx));
  const last = Math.max(0, rows - fit);
  const first = Math.min(wanted, last);
  const stepPx = Math.min(rowPx, MAX_HEIGHT_PX / (last || 1));

  useLayoutEffect(() => {
    const watch = new ResizeObserver(() => setViewPx(box.current?.clientHeight ?? 0));
    watch.observe(box.current as Element);
    return () => watch.disconnect();
  }, []);

  function goTo(row: number) {
    setFirst(Math.max(0, row));
    box.current?.scrollTo({ top: row * stepPx });
  }

  return {
    box,
    first,
    fit,
    heightPx: viewPx + last * stepPx,
    viewPx,
    goTo,
    onScroll: () => setFirst(Math.round((box.current?.scrollTop ?? 0) / stepPx)),
    bringIn: (row: number) => (row < first ? goTo(row) : row >= first + fit && goTo(row - fit + 1)),
  };
}
