import * as l10n from '@vscode/l10n';
import { findImages } from '../images/find';
import { replacing, warning, type Finding } from './finding';
import type { Reading } from './reading';

/** How S3 (and so Notion), CloudFront, Google Cloud, Azure, GitHub, Discord and Kakao sign an address for a while. */
const EXPIRES =
  /[?&;](?:X-(?:Amz|Goog)-Expires=\d|Expires=\d{10}|expirationTimestamp=\d|se=\d{4}-|jwt=eyJ|ex=[\da-f]{8}&(?:amp;)?is=)/i;
const OWN_COMPUTER = /^(?:https?:)?\/\/(?:localhost|127\.[\d.]+|192\.168\.[\d.]+|10\.[\d.]+)[:/]/i;

/** Pages that show a picture, and are copied from the address bar in its place. */
const REPOSITORY_PAGE = /^(https:\/\/(?:github\.com\/[^/]+\/[^/]+|gitlab\.com\/[^?#]+?\/-))\/blob\/(?!.*[?&]raw=)/i;
const OTHER_PAGE =
  /^https:\/\/(?:drive\.google\.com\/(?:file\/d\/|open\?)|(?:www\.)?dropbox\.com\/.*[?&;]dl=0|imgur\.com\/(?:a\/|gallery\/)?[\w-]+$)/i;

/** Pictures on other hosts are sent as addresses, and are never fetched. These can be told from the address alone. */
export function remoteImages({ body, prose }: Reading): Finding[] {
  if (!prose.includes('//')) return [];
  return findImages(body, prose).flatMap(({ from, to, target }) => {
    const address = target.slice(0, 4096);
    if (!/^(https?:)?\/\//i.test(address)) return [];
    if (EXPIRES.test(address) || OWN_COMPUTER.test(address)) {
      const message = l10n.t(
        'This address works only for a while, or only for you. Save the picture as a file, and link that.',
      );
      return warning('remote-image', { from, to }, message);
    }
    const [page, repository] = REPOSITORY_PAGE.exec(address) ?? [];
    if (page === undefined && !OTHER_PAGE.test(address)) return [];
    const at = page === undefined ? -1 : body.slice(from, to).indexOf(page);
    const fix =
      page !== undefined &&
      at >= 0 &&
      replacing(
        l10n.t('Use {0}', '/raw/'),
        { from: from + at, to: from + at + page.length },
        `${repository ?? ''}/raw/`,
      );
    const message = l10n.t('This is the address of a page, and not of its picture, so Velog shows nothing.');
    return warning('remote-image', { from, to }, message, fix);
  });
}
