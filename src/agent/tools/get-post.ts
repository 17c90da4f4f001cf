import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { partsOf, Problem } from '../../blog';
import { decodedSlug, postNamed } from '../../velog/addresses';
import { textPage } from '../result-size';
import { defineTool } from '../tool';
import { offset, postName, username } from './arguments';
import { about, countsOf, dateOf, fieldsOf } from './results';

export const getPost = defineTool({
  name: 'get_post',
  title: () => l10n.t('Read a post'),
  effect: 'read',
  showsStrangers: true,
  description:
    'Read one post or draft, by id or URL, or by url_slug. A long body comes in pages: follow next_offset to the end before you rewrite it. For a small change, use edit_post.',
  input: { id: postName.optional(), username, url_slug: z.string().max(3000).optional(), offset },
  async run({ id, username, url_slug, offset }, { reader, reads }) {
    const bySlug = (slug: string) => ({ username: reader.username(username), url_slug: decodedSlug(slug.trim()) });
    // With no slug, Velog would return an arbitrary post.
    const name = id ?? (url_slug?.trim() ? (postNamed(url_slug) ?? bySlug(url_slug)) : undefined);
    if (!name) throw new Problem('arguments', { what: 'Give "id" or "url_slug".' });
    const { post, ...view } = await reader.post(name);
    const dates = { date: dateOf(post.released_at), updated: dateOf(post.updated_at) };
    const author = post.user.username;
    const head = { ...about(view, author), ...fieldsOf(post), author, ...dates, ...countsOf(post) };
    const page = textPage(head, 'body', post.body, offset);
    await reads.noteRead(post.id, partsOf(post), { offset, next: page.next_offset });
    return page;
  },
});
