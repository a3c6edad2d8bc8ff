import { forgetStyleSheets } from './parse-with-styles';

const frames = new Map<number, Promise<HTMLIFrameElement>>();

/**
 * Returns the `fetch` of the run's own frame, whose `connect-src` names its sites. Only such a policy keeps Chrome
 * from sending a redirected request. Checking the final address would be too late.
 */
export async function scopedFetch(run: number, sources: string): Promise<typeof fetch> {
  const frame = frames.get(run) ?? openFrame(sources);
  frames.set(run, frame);
  const view = (await frame).contentWindow as Window;
  return view.fetch.bind(view);
}

/** Closing the frame also aborts the run's pending requests. */
export async function closeFetchFrame(run: number): Promise<void> {
  const frame = frames.get(run);
  frames.delete(run);
  forgetStyleSheets(run);
  (await frame)?.remove();
}

function openFrame(sources: string): Promise<HTMLIFrameElement> {
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = `default-src 'none'; connect-src ${sources}`;
  const frame = document.createElement('iframe');
  frame.srcdoc = policy.outerHTML;
  return new Promise((resolve) => {
    frame.addEventListener('load', () => resolve(frame), { once: true });
    document.body.append(frame);
  });
}
