import type { LocalImage } from '../../markdown/post';
import { sha256 } from '../digest';
import { hashOf } from '../drawing/subject';

/** What `velog_rev` and the upload record know a picture by, when it is written out in the post itself. */
export const inlineHashOf = (source: Exclude<LocalImage['source'], { kind: 'file' }>) =>
  source.kind === 'fence' ? hashOf(source) : sha256(source.bytes);
