import type { PageType } from '../../../core/recipe/schema';
import { lastPageNumber } from '../../../page/detect/paging/pagers';
import { extract } from '../../../page/extract/extract';
import { isDataContentType } from '../../../page/formats/source';
import { changeScope } from '../../../page/propose/edit-page';
import { itemsAreFiles } from '../../../page/propose/links';
import type { PageEdit } from '../../../page/propose/proposal';
import { fingerprintPage } from '../../../page/repair/fingerprint-page';
import { looksSignedIn } from '../../../page/values/account-action';
import type { FromPicker, ReadOption } from '../../rpc/picker-protocol';
import { currentAddress } from './watch-page';

const REMEMBER_AFTER_MS = 400;
const OTHERS_AFTER_MS = 120;

/** Tells the panel what the page holds. */
export class PickerReporter {
  /** The last thing said of each kind, so that a page with a ticking clock does not keep the panel busy. */
  readonly lastSent = new Map<FromPicker['kind'], string>();
  private url = '';
  private remembering: { state?: string; timer?: ReturnType<typeof setTimeout> } = {};

  constructor(
    private readonly tell: (message: FromPicker) => void,
    private readonly view: () => { document: Document },
  ) {}

  sendIfChanged(message: FromPicker): void {
    const text = JSON.stringify(message);
    if (this.lastSent.get(message.kind) !== text) this.tell(message);
    this.lastSent.set(message.kind, text);
  }

  /** Once for each address. */
  reportArrival(): void {
    if (this.url === currentAddress()) return;
    this.url = currentAddress();
    this.lastSent.clear();
    const [signedIn, isData] = [looksSignedIn(this.view().document), isDataContentType(document.contentType)];
    this.tell({ kind: 'arrived', url: this.url, title: document.title, signedIn, isData });
  }

  reportSample(page: PageType, readings: ReadOption[], opened?: (control: Node) => string | undefined): void {
    const { url } = this;
    const { document } = this.view();
    const [values, lastPage] = [
      extract(document, page, url, { clickedUrlOf: opened }),
      lastPageNumber(document, page, url),
    ];
    const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const hasFiles = itemsAreFiles(document, page, url);
    const sample = { url, page, values, lastPage, hasFiles, status: timing?.responseStatus };
    this.sendIfChanged({ kind: 'sample', sample, readings });
  }

  reportEdit(edit: PageEdit, others?: () => PageEdit[], clicked?: Element): void {
    // The tab is about to leave, and the preview needs this page's links.
    const { opens } = edit;
    if (opens) {
      // With the other links too, should the person change to one of them from there.
      const links = opens.choices.slice(1).map(({ selector }) => ({ selector, to: opens.type }));
      const page = changeScope(edit.page, opens.path, (scope) => scope.links?.push(...links));
      this.reportSample(page, [], (control) => (clicked && control.contains(clicked) ? opens.url : undefined));
    }
    this.tell({ kind: 'edit', edit });
    // The other meanings take longer to work out than the pick, which should show first.
    if (others) setTimeout(() => this.tell({ kind: 'others', to: edit.message, others: others() }), OTHERS_AFTER_MS);
  }

  /** Once for each state of the page type, and after the pick has been shown. */
  reportMemory(page: PageType): void {
    const state = this.url + JSON.stringify(page);
    if (this.remembering.state === state) return;
    clearTimeout(this.remembering.timer);
    const tellIt = () => this.tell({ kind: 'memory', memory: fingerprintPage(this.view().document, page, this.url) });
    this.remembering = { state, timer: setTimeout(tellIt, REMEMBER_AFTER_MS) };
  }
}
