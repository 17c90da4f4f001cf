import path from 'node:path';
import { factsOf, keysInPost, linkTo, revOf, visibilityOf } from '../blog';
import { written } from '../markdown/front-matter/set-field';
import { isRelative } from '../markdown/links';
import { freshBody } from '../markdown/merge/fresh-body';
import { asTypedPath } from '../markdown/merge/picture-map';
import { parsePost } from '../markdown/post';
import { isSendableAsTyped, isVelogImage } from '../velog/addresses';
import type { Whole } from '../velog/reading';
import type { ImageEntry } from './manifest';

/** A post on its way to being a file. */
export function postTextOf(post: Whole) {
  const body = freshBody(post.body);
  const images = [...new Set([...(post.thumbnail ? [post.thumbnail] : []), ...body.images])];
  const isRemote = (target: string) => /^(https?:)?\/\//i.test(target);
  // A save writes an address without the angle brackets that a space in it needs.
  const comesBack = (address: string) =>
    isSendableAsTyped(address) && !(address.includes(' ') && post.body.includes(`<${address}>`));
  return {
    post,
    /** As they are spelt. Each spelling gets a file of its own, which is how a save knows what to send. */
    downloads: images.filter(isVelogImage),
    remoteImages: images.filter((target) => isRemote(target) && !isVelogImage(target)),

    /** The same post and pictures always give the same text. */
    textAs(file: string, imageOf: (address: string) => ImageEntry | undefined) {
      const hashes = new Map<string, string>();
      const pathOf = (address: string) => {
        const image = comesBack(address) ? imageOf(address) : undefined;
        const typed = image && asTypedPath(path.posix.relative(path.posix.dirname(file), image.file));
        if (image && typed) hashes.set(typed, image.sha256);
        return typed;
      };
      const { title, slug, tags, description, series, thumbnail } = factsOf(post);
      const fields = Object.entries({
        ...{ title, date: new Date(post.released_at).toISOString(), slug, url: linkTo(post), tags },
        ...{ description, series, thumbnail: pathOf(thumbnail) ?? thumbnail },
      }).flatMap(([key, value]) =>
        value === '' ? [] : `${key}: ${key === 'date' ? String(value) : written(value)}\n`,
      );
      let head = `---\n${fields.join('')}velog_visibility: ${visibilityOf(post)}\nvelog_id: ${post.id}\n`;
      const rest = `---\n\n${body.written(pathOf)}`;

      let parsed = parsePost(head + rest, '');
      const kept = parsed.unkept.size > 0 ? new Set(keysInPost(post)) : new Set<string>();
      if (kept.size > 0) {
        head += `velog_keep: ${written([...kept].join(' '))}\n`;
        parsed = parsePost(head + rest, '');
      }
      const broken = parsed.images.filter(({ source, target }) => source.kind === 'file' && !hashes.has(target));
      const text = `${head}velog_rev: ${revOf(parsed, post, (target) => hashes.get(target))}\n${rest}`;
      return {
        text,
        unresolved: [...new Set([...broken.map(({ target }) => target), ...body.links.filter(isRelative)])],
      };
    },
  };
}

export type PostText = ReturnType<typeof postTextOf>;

/** The visibility that a file is labelled with. */
export const labelIn = (text: string) =>
  (['draft', 'private', 'public'] as const).find(
    (label) => label === /^velog_visibility:[ \t]*["']?(\w+)/m.exec(text)?.[1],
  );
