import { randomInt } from 'node:crypto';
import type { Post } from '../store';

const DROPPED = /[^0-9a-zA-Zㄱ-힣.\u3000-\u303f\u3040-\u309f\u30a0-\u30ff\uff00-\uff9f\u4e00-\u9faf\u3400-\u4dbf -]/g;
const MAX_LENGTH = 240;

export function slugForm(text: string): string {
  return text.replace(DROPPED, '').trim().replace(/[ -]+/g, '-').replace(/\.+$/, '');
}

/** The slug that a post gets when it asks for `requested`, beside the author's `otherPosts`. */
export function grantSlug(requested: string, otherPosts: Post[]): string {
  const slug = slugForm(requested).slice(0, MAX_LENGTH);
  if (slug === '') return randomSuffix();
  return otherPosts.some((post) => post.url_slug === slug) ? `${slug}-${randomSuffix()}` : slug;
}

const randomSuffix = () => Array.from({ length: 8 }, () => randomInt(36).toString(36)).join('');
