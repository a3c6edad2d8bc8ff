const secretVariables = new Set(['GLEANER_GATEWAY', 'GLEANER_GATEWAY_KEY']);

/**
 * An option's address, which `env:NAME` takes from that variable. No variable is read unasked, since one that is set
 * for a worker must not send another command's pages through its Redis or proxy.
 */
export function addressFrom(option: string, given: string | undefined): string | undefined {
  if (!given?.startsWith('env:')) return given;
  const name = given.slice('env:'.length);
  // The shell may have put the variable's value here, so it is not quoted.
  if (!/^\w+$/.test(name)) throw new Error(`--${option} env: takes the name of a variable, without a $ sign.`);
  const address = process.env[name]?.trim();
  if (!address) throw new Error(`--${option} reads the variable ${name}, which is not set.`);
  secretVariables.add(name);
  return address;
}

/** Chrome needs none of them, and passes its environment on to the processes that run the sites' scripts. */
export const environmentWithoutSecrets = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !secretVariables.has(name)));

/** A mistyped argument is quoted in its error, and may be an address with a password, even one with spaces. */
export function withoutPasswords(message: string): string {
  const logins = process.argv.flatMap((argument) => /[^/=]*:.*@/s.exec(argument.replace(/^.*?\/\//, ''))?.[0] ?? []);
  return logins.reduce((rest, login) => rest.replaceAll(login, ''), message).replace(/\/\/\S*@/g, '//');
}
