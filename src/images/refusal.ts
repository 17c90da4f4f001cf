import * as l10n from '@vscode/l10n';

export type RefusalCode =
  | 'image.empty'
  | 'image.unsupported'
  | 'image.lfs-pointer'
  | 'image.truncated'
  | 'image.damaged'
  | 'image.trailing-data'
  | 'image.too-large'
  | 'image.too-complex';

export class ImageRefused extends Error {
  override readonly name = 'ImageRefused';

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** The rule that was broken, in English. Only tests read it. It never quotes the file. */
    readonly detail?: string,
  ) {
    super(message);
  }
}

export function truncated(): ImageRefused {
  return new ImageRefused('image.truncated', l10n.t('The image is cut short or damaged. Download or export it again.'));
}

export function damaged(detail: string): ImageRefused {
  return new ImageRefused(
    'image.damaged',
    l10n.t('The image is damaged, or only looks like an image. Export it again from an image editor.'),
    detail,
  );
}

export function unsupported(format: string): ImageRefused {
  return new ImageRefused(
    'image.unsupported',
    l10n.t('The file is in {0} format, which cannot be uploaded. Export the picture as PNG or JPEG.', format),
  );
}

export function tooComplex(detail: string): ImageRefused {
  return new ImageRefused(
    'image.too-complex',
    l10n.t('The image would take too much work to unpack. Export a smaller or shorter version.'),
    detail,
  );
}
