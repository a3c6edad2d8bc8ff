/** An address that may hold a password, so that no message repeats it. */
export function serviceAddress(address: string, protocols: RegExp, wanted: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // After a bare / ? or # in a password, its first part would be taken for the host, and shown.
  const isSplit = url && (url.pathname + url.search + url.hash).includes('@');
  if (url?.hostname && protocols.test(url.protocol) && !isSplit && !/%(?![\da-f]{2})/i.test(address)) return url;
  throw new Error(
    `${wanted}${address.includes('@') ? ' In a password, write % as %25, # as %23, / as %2F and ? as %3F.' : ''}`,
  );
}
