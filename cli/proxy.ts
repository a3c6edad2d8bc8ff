import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { connect } from 'node:net';
import { parseServiceAddress } from './secrets';

const TIMEOUT_MS = 10_000;

/** Returns Chrome's switches for a proxy. The address may hold a password, so messages name only its host. */
export async function openProxy(address: string | undefined): Promise<{ args: string[]; close(): unknown }> {
  if (address === undefined) return { args: [], close: () => {} };
  const url = parseServiceAddress(
    address,
    /^(https?|socks5):$/,
    '--proxy must be an address such as http://user:password@host:8080, or https or socks5.',
  );
  const status = await probeProxy(url).catch(() =>
    Promise.reject(new Error(`The proxy at ${url.host} does not answer over ${url.protocol.slice(0, -1)}.`)),
  );
  if (status === 401 || status === 407)
    throw new Error(`The proxy at ${url.host} wants another user name or password.`);
  // Chrome takes no password in a switch, so a relay on this machine adds it.
  const chain = url.username || url.password ? await import('proxy-chain') : undefined;
  // Some proxies close a connection without saying so, and a request that reused it would fail.
  const upstream = {
    upstreamProxyUrl: address,
    ...(url.protocol !== 'socks5:' && { httpAgent: new http.Agent(), httpsAgent: new https.Agent() }),
  };
  const relay = chain && new chain.Server({ port: 0, host: '127.0.0.1', prepareRequestFunction: () => upstream });
  await relay?.listen();
  return {
    args: [
      `--proxy-server=${relay ? `http://127.0.0.1:${relay.port}` : `${url.protocol}//${url.host}`}`,
      // Chrome would otherwise bypass the proxy for loopback addresses.
      '--proxy-bypass-list=<-loopback>',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    ],
    close: () => relay?.close(true),
  };
}

/**
 * Tests the proxy before the run, when its refusal would look like the site's. A proxy checks the password first, so
 * requesting a tunnel to the proxy itself is enough.
 */
async function probeProxy({ protocol, hostname, port, username, password }: URL): Promise<number | undefined> {
  const [host, signal] = [hostname.replace(/^\[|\]$/g, ''), AbortSignal.timeout(TIMEOUT_MS)];
  if (protocol === 'socks5:') {
    const socket = connect(Number(port || 1080), host);
    // This is the SOCKS5 greeting, which offers no authentication or a password.
    socket.write(Buffer.from([5, 2, 0, 2]));
    const [[version, method]] = await once(socket, 'data', { signal }).finally(() => socket.destroy());
    if (version !== 5) throw new Error('Not SOCKS');
    return method === 0xff || (method === 2 && !username) ? 407 : undefined;
  }
  const login = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`).toString('base64');
  const headers = username || password ? { 'proxy-authorization': `Basic ${login}` } : {};
  const path = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  const request = (protocol === 'https:' ? https : http)
    .request({ host, port, method: 'CONNECT', path, headers, signal })
    .end();
  const [{ statusCode }, socket] = await once(request, 'connect');
  socket.destroy();
  return statusCode;
}
