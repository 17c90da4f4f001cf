import { generate } from 'selfsigned';
import { DAY } from './clock';

const DNS_NAME = 2;

/** A throw-away authority, and a certificate from it for these hosts. The keys never leave memory. */
export async function createCertificate(hosts: string[]): Promise<{ ca: string; cert: string; key: string }> {
  const common = {
    keyType: 'ec' as const,
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - DAY),
    notAfterDate: new Date(Date.now() + 7 * DAY),
  };
  const authority = await generate([{ name: 'commonName', value: 'Fake Velog test authority' }], {
    ...common,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });
  const site = await generate([{ name: 'commonName', value: 'Fake Velog' }], {
    ...common,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: hosts.map((value) => ({ type: DNS_NAME, value })) },
    ],
  });
  return { ca: authority.cert, cert: site.cert, key: site.private };
}
