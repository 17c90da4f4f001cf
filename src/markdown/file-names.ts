export const MARKDOWN_ENDING = /\.(md|markdown|mdown|mkd|mdx)$/i;

export const UPLOADABLE_ENDINGS = [
  'png',
  'jpg',
  'jpeg',
  'jfif',
  'gif',
  'webp',
  'svg',
  'heic',
  'heif',
  'hif',
  'avif',
  'bmp',
];

export const isUploadableName = (file: string) =>
  UPLOADABLE_ENDINGS.includes(file.split('.').at(-1)?.toLowerCase() ?? '');

export const isMarkdownName = (file: string) => MARKDOWN_ENDING.test(file);
