import type { startFakeVelog } from '../fake-velog';

const kindOf = ({ is_temp, is_private }) => (is_temp ? 'draft' : is_private ? 'private post' : 'public post');

/** Returns a function that prints a line for each upload and post that is new or changed since its last call. */
export function arrivalReporter(velog: Awaited<ReturnType<typeof startFakeVelog>>) {
  let uploadsSeen = 0;
  const postsSeen = new Map<string, string>();

  return () => {
    for (const upload of velog.uploads.slice(uploadsSeen)) {
      console.log(`Upload: ${upload.url} (${upload.bytes.length} bytes)`);
    }
    uploadsSeen = velog.uploads.length;

    for (const post of velog.posts) {
      const state = JSON.stringify(post);
      const before = postsSeen.get(post.id);
      if (state === before) continue;
      postsSeen.set(post.id, state);
      console.log(
        `${before ? 'Updated' : 'New'} ${kindOf(post)}: "${post.title}" (${post.body.length} characters, ${post.id})`,
      );
    }
  };
}
