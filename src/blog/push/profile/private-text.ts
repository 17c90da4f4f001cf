import { HeldText } from '../../../markdown/held';
import { keysForGivenText } from '../../../markdown/merge/typed-on-velog';
import { parsePost } from '../../../markdown/post';
import { applyEdits } from '../../../markdown/text';
import { fileProblem } from '../../model/problem';
import { sendableText } from '../given-fields';
import type { ProfileChange, StoredProfile } from './plan';

/** A profile is as public as a post, and so loses the same comments and paths. */
export function withoutPrivateText(change: ProfileChange, now: StoredProfile): ProfileChange {
  const plain = (text: string) => sendableText(text, [now.display_name, now.short_bio, now.blog_title]);
  if (change.part === 'title') return { ...change, title: plain(change.title) };
  if (change.part === 'name') {
    const { display_name: name, short_bio: bio } = change;
    return { ...change, display_name: name && plain(name), short_bio: bio && plain(bio) };
  }
  if (change.part !== 'about') return change;
  const held = new HeldText(now.about);
  const page = parsePost(change.about, '', { isBare: true, held, kept: keysForGivenText(change.about, held) });
  const removals = page.rewrites(() => undefined).filter(({ kind }) => kind === 'comment' || kind === 'path');
  if (page.flaws.length > 0) throw fileProblem(page.flaws);
  return removals.length === 0 ? change : { ...change, about: applyEdits(page.typedBody, removals) };
}
