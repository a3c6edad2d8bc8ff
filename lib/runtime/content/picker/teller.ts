import type { PageType } from '../../../core/recipe/schema';
import { lastPageNumber } from '../../../page/detect/paging/last-page';
import { looksSignedIn } from '../../../page/detect/signals/signed-in';
import { extract } from '../../../page/extract/extract';
import { isDataType } from '../../../page/formats/data-type';
import { itemsAreFiles } from '../../../page/propose/links';
import { changeScope } from '../../../page/propose/places';
import type { Edit } from '../../../page/propose/proposal';
import { remember } from '../../../page/repair/remember';
import type { FromPicker, Reading } from '../../rpc/picker-protocol';
import { here } from './here';

const REMEMBER_AFTER_MS = 400;
const OTHERS_AFTER_MS = 120;

/** Tells the panel what the page holds. */
export class Teller {
  /** The last thing said of each kind, so that a page with a ticking clock does not keep the panel busy. */
  readonly said = new Map<FromPicker['kind'], string>();
  private url = '';
  private remembering: { state?: string; timer?: ReturnType<typeof setTimeout> } = {};

  constructor(
    private readonly tell: (message: FromPicker) => void,
    private readonly view: () => { document: Document },
  ) {}

  ifNew(message: FromPicker): void {
    const text = JSON.stringify(message);
    if (this.said.get(message.kind) !== text) this.tell(message);
    this.said.set(message.kind, text);
  }

  /** Once for each address. */
  arrival(): void {
    if (this.url === here()) return;
    this.url = here();
    this.said.clear();
    const [signedIn, isData] = [looksSignedIn(this.view().document), isDataType(document.contentType)];
    this.tell({ kind: 'arrived', url: this.url, title: document.title, signedIn, isData });
  }

  sample(page: PageType, readings: Reading[], opened?: (control: Node) => string | undefined): void {
    const { url } = this;
    const { document } = this.view();
    const [values, lastPage] = [extract(document, page, url, { opened }), lastPageNumber(document, page, url)];
    const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const hasFiles = itemsAreFiles(document, page, url);
    const sample = { url, page, values, lastPage, hasFiles, status: timing?.responseStatus };
    this.ifNew({ kind: 'sample', sample, readings });
  }

  edit(edit: Edit, others?: () => Edit[], clicked?: Element): void {
    // The tab is about to leave, and the preview needs this page's links.
    const { opens } = edit;
    if (opens) {
      // With the other links too, should the person change to one of them from there.
      const links = opens.choices.slice(1).map(({ selector }) => ({ selector, to: opens.type }));
      const page = changeScope(edit.page, opens.path, (scope) => scope.links?.push(...links));
      this.sample(page, [], (control) => (clicked && control.contains(clicked) ? opens.url : undefined));
    }
    this.tell({ kind: 'edit', edit });
    // The other meanings take longer to work out than the pick, which should show first.
    if (others) setTimeout(() => this.tell({ kind: 'others', to: edit.says, others: others() }), OTHERS_AFTER_MS);
  }

  /** Once for each state of the page type, and after the pick has been shown. */
  memory(page: PageType): void {
    const state = this.url + JSON.stringify(page);
    if (this.remembering.state === state) return;
    clearTimeout(this.remembering.timer);
    const tellIt = () => this.tell({ kind: 'memory', memory: remember(this.view().document, page, this.url) });
    this.remembering = { state, timer: setTimeout(tellIt, REMEMBER_AFTER_MS) };
  }
}
