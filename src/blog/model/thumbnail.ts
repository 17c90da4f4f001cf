import { freshBody } from '../../markdown/merge/fresh-body';
import { isCdnAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { MAX_THUMBNAIL_LENGTH } from '../../velog/rules';

const imagesIn = (body: string) =>
  /!\[|<img/i.test(body)
    ? freshBody(body).images.filter((target) => /^https:\/\/\S+$/.test(target) && target.length <= MAX_THUMBNAIL_LENGTH)
    : [];

/** As in Velog's editor, that is the first uploaded one. A post with none has its first picture from elsewhere. */
export function firstImageOf(body: string): string | undefined {
  const images = imagesIn(body);
  return images.find(isCdnAddress) ?? images[0];
}

/**
 * The thumbnail of an existing post whose file names none. A draft gets one with its first picture. One that came from
 * a picture goes with that picture, which the writer may have taken out for what it shows.
 */
export function thumbnailAfterEdit(post: Post, body: string): string | null {
  if (post.body === body) return post.thumbnail;
  const follows = post.thumbnail
    ? imagesIn(post.body).includes(post.thumbnail) && !body.includes(post.thumbnail)
    : post.is_temp === true && imagesIn(post.body).length === 0;
  return follows ? (firstImageOf(body) ?? null) : post.thumbnail;
}
