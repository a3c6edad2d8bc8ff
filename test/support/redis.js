import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { until } from './screen.js';

const PASSWORD = 'open s@same';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Collects what a process prints, for `says` to wait on. */
export function listenTo(child) {
  let said = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      said += text;
    });
  return (words) =>
    until(
      () => said.includes(words),
      () => `“${words}” in: ${said}`,
      40_000,
    );
}

/** Debian's Redis on loopback, with a password and its data in a folder. With `tls`, `certificate` is its file. */
export async function startRedis(folder, { tls = false } = {}) {
  const port = await freePort();
  const [certificate, key] = [`${folder}/redis.crt`, `${folder}/redis.key`];
  if (tls) {
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject],
      { stdio: 'ignore' },
    );
  }
  const settings = {
    bind: '127.0.0.1',
    dir: folder,
    appendonly: 'yes',
    requirepass: PASSWORD,
    ...(tls
      ? { port: 0, 'tls-port': port, 'tls-cert-file': certificate, 'tls-key-file': key, 'tls-auth-clients': 'no' }
      : { port }),
  };
  let child;
  const redis = {
    url: `${tls ? 'rediss' : 'redis'}://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    certificate,
    async start() {
      child = spawn(
        'redis-server',
        Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      );
      await listenTo(child)('Ready to accept connections');
    },
    kill: () => child.kill('SIGKILL') && once(child, 'exit'),
    ask: (...words) =>
      String(
        execFileSync('redis-cli', ['-p', String(port), ...(tls ? ['--tls', '--cacert', certificate] : []), ...words], {
          env: { ...process.env, REDISCLI_AUTH: PASSWORD },
        }),
      ),
  };
  await redis.start();
  return redis;
}
