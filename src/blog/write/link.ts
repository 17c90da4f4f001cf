import { editorAddress, postAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';

/** A draft has no page of its own, so its link opens Velog's editor. */
export const linkTo = (post: Pick<Post, 'id' | 'is_temp' | 'url_slug'> & { user: { username: string } }) =>
  post.is_temp ? editorAddress(post.id) : postAddress(post.user.username, post.url_slug);
