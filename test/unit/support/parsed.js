export { parsePage as parsed } from '../../../lib/page/parse/parse-page';
