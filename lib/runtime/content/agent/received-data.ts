import type { Exchange } from '../../../core/model/exchange';
import { jsonExchanges } from './site-data';

/** The data in a document's markup and responses. Each response is taken from the shim once. */
export class ReceivedData {
  private exchanges: Exchange[] = [];

  all(): Exchange[] {
    const lastId = this.exchanges.at(-1)?.id ?? 0;
    this.exchanges = [...(lastId ? this.exchanges : []), ...jsonExchanges(lastId)];
    return this.exchanges;
  }
}
