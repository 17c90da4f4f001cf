/** As a browser on Velog would read it: from that site, and never over plain http. */
export function absolute(address: string): URL | undefined {
  if (!URL.canParse(address, 'https://velog.io/')) return undefined;
  const url = new URL(address, 'https://velog.io/');
  if (url.protocol === 'http:') url.protocol = 'https:';
  return url;
}
