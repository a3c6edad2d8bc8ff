// The big shop with Crawlee, from the folder where the benchmark installed it. Prints its rows, and the time of the last.
import { createRequire } from 'node:module';

const [start, folder] = process.argv.slice(2);
const { CheerioCrawler, Configuration, log } = createRequire(`${folder}/`)('@crawlee/cheerio');
log.setLevel(log.LEVELS.OFF);

const rows = [];
let endedAt;

async function requestHandler({ $, request, addRequests }) {
  if (request.label) {
    rows.push({ ...request.userData, sku: $('.sku').text(), description: $('.description').text() });
    endedAt = Date.now();
    return;
  }
  const urlOf = (link) => new URL($(link).attr('href'), request.url).href;
  const books = [...$('.card')].map((card) => ({
    url: urlOf($('h3 a', card)),
    label: 'book',
    userData: { title: $('h3', card).text(), price: $('.price', card).text() },
  }));
  await addRequests([...[...$('a.next')].map(urlOf), ...books]);
}

await new CheerioCrawler(
  { minConcurrency: 6, maxConcurrency: 6, requestHandler },
  new Configuration({ persistStorage: false }),
).run([start]);
console.log(JSON.stringify({ rows, endedAt }));
