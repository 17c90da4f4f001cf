import * as l10n from '@vscode/l10n';
import { folded } from '../../disk/spellings';
import { withPlainLineEnds, withPlainSpaces } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { Problem } from '../model/problem';
import type { Caller } from '../model/question';
import { readerOf, type Remote } from './own-post';

/** A repeat within this time asks Velog nothing. What is saved from here is found at once. */
export const SEARCH_FRESH_MS = 300_000;
export const MAX_SEARCH_LENGTH = 10_000;
const LINE_LENGTH = 200;

/** Line 0 is the title. A long line is cut around the match. */
export interface Match {
  line: number;
  text: string;
}

export interface Hit {
  post: Post;
  matches: Match[];
}

const plain = (text: string) => withPlainSpaces(withPlainLineEnds(text));

/** Letter case, Unicode form, line ends and the kind of space make no difference to a search. */
export const searchKey = (text: string) => folded(plain(text));

const bodyKeys = new WeakMap<Post, string>();

export function bodyKeyOf(post: Post): string {
  const key = bodyKeys.get(post) ?? searchKey(post.body);
  bodyKeys.set(post, key);
  return key;
}

function around(line: string, wanted: string): string {
  const text = line.normalize('NFC').trim();
  if (text.length <= LINE_LENGTH) return text;
  const from = Math.max(0, text.toLowerCase().indexOf(wanted) - LINE_LENGTH / 4);
  const part = text.slice(from, from + LINE_LENGTH).replace(/\p{Cs}/gu, '');
  return `${from > 0 ? '…' : ''}${part}${from + LINE_LENGTH < text.length ? '…' : ''}`;
}

function matchesIn(post: Post, wanted: string): Match[] {
  const [key, matches] = [bodyKeyOf(post), [] as Match[]];
  let [line, lineEnd, lines] = [0, -1, undefined as string[] | undefined];
  for (let at = key.indexOf(wanted); at >= 0; at = key.indexOf(wanted, lineEnd + 1)) {
    for (; lineEnd < at; line++) {
      const next = key.indexOf('\n', lineEnd + 1);
      lineEnd = next < 0 ? key.length : next;
    }
    lines ??= plain(post.body).split('\n');
    matches.push({ line, text: around(lines[line - 1] ?? '', wanted) });
  }
  return matches;
}

/** The lines of the account's posts and drafts that hold a text, newest post first. */
export async function grepPosts(job: Remote & { caller: Caller }, request: { text: string; isFresh?: boolean }) {
  const { cache, caller } = job;
  const wanted = searchKey(request.text);
  if (wanted.trim() === '' || wanted.length > MAX_SEARCH_LENGTH)
    throw new Problem('usage', {
      what: l10n.t('Give a text to look for, of up to {0} characters.', MAX_SEARCH_LENGTH),
    });
  const reader = readerOf(job, caller.signal);
  const incompleteBecause = await cache.loadAll(reader, request.isFresh ? 0 : SEARCH_FRESH_MS, caller.report);
  const hits = cache.wholePosts().flatMap((post): Hit | [] => {
    const inTitle = searchKey(post.title).includes(wanted) ? [{ line: 0, text: post.title }] : [];
    const matches = [...inTitle, ...matchesIn(post, wanted)];
    return matches.length > 0 ? { post, matches } : [];
  });
  return { hits, incompleteBecause };
}

/**
 * For a search box: the posts whose title, tags and text have every word, those first that need no text for it.
 * A tag may have its `#`.
 */
export function searchPosts(posts: readonly Post[], query: string): Hit[] {
  const phrase = searchKey(query).trim();
  const words = phrase.split(/\s+/);
  const hits = posts.flatMap((post) => {
    const head = searchKey([post.title, ...post.tags.map((tag) => `#${tag}`)].join(' '));
    const rest = words.filter((word) => !head.includes(word));
    if (!rest.every((word) => bodyKeyOf(post).includes(word))) return [];
    const wanted = bodyKeyOf(post).includes(phrase) ? phrase : rest[0];
    return { post, matches: wanted ? matchesIn(post, wanted) : [], rank: Math.min(rest.length, 1) };
  });
  return hits.sort((a, b) => a.rank - b.rank);
}
