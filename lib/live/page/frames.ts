// Chrome does not say which of a tab's frames an element holds. Its place in `window.frames` is known on both sides.

/** -1 for a frame in a shadow root, which has no place there. */
export function frameIndexOf(frame: HTMLIFrameElement | HTMLFrameElement): number {
  return Array.from({ length: frames.length }, (_, i) => frames[i]).indexOf(frame.contentWindow ?? undefined);
}

/** Runs in each frame, on its own: the places that lead from the top to it. */
export function ownFramePath(): number[] {
  const path: number[] = [];
  for (let at: Window = window; at !== at.parent; at = at.parent) {
    const { parent } = at;
    path.unshift(Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(at));
  }
  return path;
}
