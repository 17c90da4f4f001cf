import * as l10n from '@vscode/l10n';
import { hasText } from './bytes';
import type { ImageFormat } from './picture';
import { damaged, ImageRefused, unsupported } from './refusal';

export const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';

const HEAD_LENGTH = 4096;

const OTHER_SIGNATURES: readonly (readonly [name: string, signature: string, offset?: number])[] = [
  ['PDF', '%PDF-'],
  ['TIFF', 'II*\0'],
  ['TIFF', 'MM\0*'],
  ['TIFF', 'II+\0'],
  ['TIFF', 'MM\0+'],
  ['ICO', '\0\0\x01\0'],
  ['ICNS', 'icns'],
  ['PSD', '8BPS'],
  ['XCF', 'gimp xcf'],
  ['JPEG XL', '\xff\x0a'],
  ['JPEG XL', '\0\0\0\x0cJXL '],
  ['JPEG 2000', '\0\0\0\x0cjP  '],
  ['JPEG 2000', '\xff\x4f\xff\x51'],
  ['PostScript', '%!PS'],
  ['ZIP', 'PK\x03\x04'],
  ['ZIP', 'PK\x05\x06'],
  ['gzip', '\x1f\x8b'],
  ['WebM', '\x1a\x45\xdf\xa3'],
  ['WAV', 'WAVE', 8],
  ['AVI', 'AVI ', 8],
];

/** The format that a file claims by its first bytes. Refuses every other kind of file, by name if it can. */
export function sniffFormat(file: Buffer): ImageFormat {
  if (hasText(file, PNG_SIGNATURE)) return 'png';
  if (hasText(file, '\xff\xd8\xff')) return 'jpeg';
  if (hasText(file, 'GIF87a') || hasText(file, 'GIF89a')) return 'gif';
  if (hasText(file, 'RIFF') && hasText(file, 'WEBP', 8)) return 'webp';
  throw explain(file.subarray(0, HEAD_LENGTH));
}

function explain(head: Buffer): ImageRefused {
  if (head.length === 0) {
    return new ImageRefused('image.empty', l10n.t('The file is empty. Download or export the picture again.'));
  }
  if (hasText(head, 'version https://git-lfs')) {
    return new ImageRefused(
      'image.lfs-pointer',
      l10n.t('The file is a Git LFS pointer, not the picture itself. Run "git lfs pull" to fetch the picture.'),
    );
  }
  if (hasText(head, '\x89PNG')) return damaged('altered PNG signature');
  const name = otherFormatOf(head);
  if (name !== undefined) return unsupported(name);
  return new ImageRefused(
    'image.unsupported',
    asText(head) === undefined
      ? l10n.t('The file is not a PNG, JPEG, GIF or WebP image. Export the picture in one of these formats.')
      : l10n.t('The file holds text, not a picture. Choose a PNG, JPEG, GIF or WebP image.'),
  );
}

/** The name of the format that a file claims, if it is a known one that cannot be uploaded as it is. */
export function otherFormatOf(file: Buffer): string | undefined {
  const head = file.subarray(0, HEAD_LENGTH);
  return binaryFormat(head) ?? markupFormat(asText(head) ?? '');
}

function binaryFormat(head: Buffer): string | undefined {
  if (hasText(head, 'ftyp', 4)) return mediaBrand(head.toString('latin1', 8, Math.min(head.readUInt32BE(0), 128)));
  // Two letters also start sentences; the header length that follows in a bitmap does not.
  if (hasText(head, 'BM') && hasText(head, '\0\0\0', 15)) return 'BMP';
  return OTHER_SIGNATURES.find(([, signature, offset]) => hasText(head, signature, offset))?.[0];
}

function mediaBrand(brands: string): string {
  if (/avi[fs]/.test(brands)) return 'AVIF';
  if (/he[iv][cxms]|m[is]f1/.test(brands)) return 'HEIC';
  if (brands.startsWith('crx ')) return 'CR3';
  return brands.startsWith('qt  ') ? 'QuickTime' : 'MP4';
}

function asText(head: Buffer): string | undefined {
  if (hasText(head, '\xff\xfe')) return head.toString('utf16le');
  if (hasText(head, '\xfe\xff')) return head.toString('utf16le', 3);
  return head.some((byte) => byte < 0x09) ? undefined : head.toString('utf8');
}

function markupFormat(text: string): string | undefined {
  if (!text.trimStart().startsWith('<')) return undefined;
  // The first of these decides: a page can hold a drawing, and a drawing can hold a page.
  const root = /<(?:!doctype\s+|\w+:)?(svg|html|head|body|script|div)\b/i.exec(text)?.[1];
  if (root === undefined) return 'XML';
  return root.toLowerCase() === 'svg' ? 'SVG' : 'HTML';
}
