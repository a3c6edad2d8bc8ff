const secretVariables = new Set(['GLEANER_GATEWAY', 'GLEANER_GATEWAY_KEY']);

/**
 * Returns an option's address, which `env:NAME` takes from that variable. No variable is read implicitly, since one
 * that is set for a worker must not send another command's pages through its Redis or proxy.
 */
export function resolveAddressOption(option: string, given: string | undefined): string | undefined {
  if (!given?.startsWith('env:')) return given;
  const name = given.slice('env:'.length);
  // The shell may have expanded the variable here, so the message does not quote the argument.
  if (!/^\w+$/.test(name)) throw new Error(`--${option} env: takes the name of a variable, without a $ sign.`);
  const address = process.env[name]?.trim();
  if (!address) throw new Error(`--${option} reads the variable ${name}, which is not set.`);
  secretVariables.add(name);
  return address;
}

/** Chrome needs none of the secrets, and passes its environment on to the processes that run the sites' scripts. */
export const environmentWithoutSecrets = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !secretVariables.has(name)));

/** A mistyped argument is quoted in its error, and may be an address with a password, even one with spaces. */
export function redactPasswords(message: string): string {
  const logins = process.argv.flatMap((argument) => /[^/=]*:.*@/s.exec(argument.replace(/^.*?\/\//, ''))?.[0] ?? []);
  return logins.reduce((rest, login) => rest.replaceAll(login, ''), message).replace(/\/\/\S*@/g, '//');
}

/** Parses a Redis or proxy address. It may hold a password, so no message repeats it. */
export function parseServiceAddress(address: string, protocols: RegExp, wanted: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // After a bare / ? or # in a password, its first part would be taken for the host, and shown.
  const isSplit = url && (url.pathname + url.search + url.hash).includes('@');
  if (url?.hostname && protocols.test(url.protocol) && !isSplit && !/%(?![\da-f]{2})/i.test(address)) return url;
  throw new Error(
    `${wanted}${address.includes('@') ? ' In a password, write % as %25, # as %23, / as %2F and ? as %3F.' : ''}`,
  );
}
