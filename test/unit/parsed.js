export { parsePage as parsed } from '../../lib/read/parse-page';
