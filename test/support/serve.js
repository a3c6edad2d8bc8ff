import { createServer } from 'node:http';

/**
 * Serves a site on loopback. `site(url, request)` gives HTML, or { status, headers, body, delayMs }, or nothing for
 * a 404. The result lists every request.
 */
export async function serve(site, port = 0) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push({ host: url.hostname, path: url.pathname + url.search, headers: request.headers, at: Date.now() });
    const answer = (await site(url, request)) ?? { status: 404, body: '<h1>Not found</h1>' };
    const { status = 200, headers, body, delayMs = 0 } = typeof answer === 'string' ? { body: answer } : answer;
    if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  await new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    requests,
    url: (path = '/', host = '127.0.0.1') => `http://${host}:${server.address().port}${path}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
