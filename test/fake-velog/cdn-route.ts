import { unescape } from 'node:querystring';
import type { Reply } from './reply';
import type { Received } from './request';
import type { Store } from './store';

const IMAGE_FORMATS = ['png', 'jpeg', 'gif', 'webp'];

/** The storage behind the CDN decodes a path, and reads a plus sign as a space. */
const keyOf = (path: string) => unescape(path.replaceAll('+', ' '));

/** Every upload is public, whatever became of its post. */
export function answerCdn({ path }: Received, store: Store): Reply {
  const upload = store.uploads.find(({ url }) => keyOf(new URL(url).pathname) === keyOf(path));
  if (!upload) return { status: 404 };
  const format = path.split('.').at(-1)!.toLowerCase().replace('jpg', 'jpeg');
  const type = IMAGE_FORMATS.includes(format) ? `image/${format}` : 'application/octet-stream';
  return { status: 200, headers: { 'content-type': type }, body: upload.bytes };
}
