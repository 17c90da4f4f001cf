import * as l10n from '@vscode/l10n';
import { fieldEdits, written, type FieldValue } from '../../markdown/front-matter/set-field';
import { plainTextOf } from '../../markdown/hidden/hidden-text';
import { KeptTexts } from '../../markdown/hidden/kept';
import { withBody } from '../../markdown/merge/body';
import { isTooRepetitive, mergeLines } from '../../markdown/merge/lines';
import type { PictureMap } from '../../markdown/merge/picture-map';
import { bodyAsSent, tidyBody } from '../../markdown/merge/projection';
import { withTitle } from '../../markdown/merge/title';
import { keysInBody, keysToKeep, withKeptKeys, withoutLeaks } from '../../markdown/merge/typed-on-velog';
import { untranslator } from '../../markdown/merge/untranslate';
import { parsePost, type ParsedPost } from '../../markdown/post';
import { applyEdits } from '../../markdown/text';
import { translate, translationSteps, type Translation } from '../../markdown/translate/translate';
import type { Post } from '../../velog/operations';
import { factsOf, type Facts } from '../model/post';
import { Problem } from '../model/problem';
import { firstImageOf } from '../model/thumbnail';
import { factsIn, mergeFields, type FieldChange } from './fields';

export interface Merging {
  file: ParsedPost;
  pictures: PictureMap;
  translation?: Translation;
  /** The post as it was at the file's last sync, if that is known. */
  base: Post | undefined;
  theirs: Post;
  /** The file's own changes are given up, or there are none. */
  takesTheirs: boolean;
  /** The file says what the base does, even where a save would spell that otherwise. */
  isUnedited?: boolean;
}

export interface Merge {
  /** As it would be sent, but not yet translated. */
  body: string;
  changes: FieldChange[];
  /** Nothing is left that a save would have to send. */
  isLevel: boolean;
}

export const sourceOf = ({ head, typedBody }: ParsedPost) => head + typedBody;

/** Merges what would be sent, and not the source, so that nothing which stays in the file can conflict. */
export function mergeWith({ file, pictures, translation, base, theirs, takesTheirs, isUnedited }: Merging): Merge {
  const ours = bodyAsSent(sourceOf(file), pictures);
  // Private text that an earlier release sent is no part of the post. It stays in the file, and the next save removes it.
  const kept = new Set([...(pictures.around.kept ?? []), ...(file.fields.keep?.value ?? [])]);
  const leaked = new Set([...file.unkept, ...(base ? keysInBody(base.body) : []).filter((key) => !kept.has(key))]);
  const bodyOf = (post: Post) => tidyBody(withoutLeaks(post.body, leaked));
  const now = isUnedited && base?.body === theirs.body ? ours : bodyOf(theirs);
  const then = base && bodyOf(base);
  const [sent, earlier] = [translate(ours, translation), then ?? ''];
  if (
    [ours, sent].some((side) => isTooRepetitive(side, now) || isTooRepetitive(side, earlier)) ||
    isTooRepetitive(earlier, now)
  ) {
    throw new Problem('merge.too-large', {
      what: l10n.t('The post repeats the same lines thousands of times, which is too many to compare.'),
      state: l10n.t('Nothing was changed.'),
      next: l10n.t('Move its file out of the workspace, and pull the post into a new one.'),
    });
  }
  const asTyped = untranslator(ours, translation);
  const [remote, before] = [asTyped(now), then && asTyped(then)];
  const body = takesTheirs ? remote : mergeLines(ours, before, remote);
  const { changes, isLevel } = mergeFields({
    ours: withoutUnsentBanner(factsIn(file, pictures, base ?? theirs), file, isUnedited ? base : undefined),
    base: base && withoutLeakedFields(factsOf(base), file),
    theirs: withoutLeakedFields(factsOf(theirs), file),
    firstImages: [ours, body].map(firstImageOf),
    takesTheirs,
  });
  return { body, changes, isLevel: isLevel && body === remote };
}

/** Whether a merge would put Velog's plain form in the place of the writer's own syntax, such as a link to a note. */
export function dropsSyntax({ file, pictures, translation }: Merging, { body }: Merge): boolean {
  const countIn = (text: string) => translationSteps(text, translation).flatMap(({ changes }) => changes).length;
  return countIn(body) < countIn(bodyAsSent(sourceOf(file), pictures));
}

/** Release 0.1.0 did not read `cover_image`, so in a file that it synced, the key says nothing of the post. */
const withoutUnsentBanner = (facts: Partial<Facts>, { fields }: ParsedPost, synced: Post | undefined) =>
  synced && fields.thumbnail?.isDialect && facts.thumbnail !== synced.thumbnail
    ? { ...facts, thumbnail: undefined }
    : facts;

function withoutLeakedFields(facts: Facts, { unkept }: ParsedPost): Facts {
  const plain = (text: string) => {
    const kept = new KeptTexts();
    const bare = plainTextOf(text, kept).text;
    return [...kept.refused].some((key) => unkept.has(key)) ? bare : text;
  };
  const { title, description, series, tags } = facts;
  return {
    ...facts,
    title: plain(title),
    description: plain(description),
    series: plain(series),
    tags: tags.map(plain).filter(Boolean),
  };
}

const keysInField = ({ key, value }: FieldChange) => keysToKeep(`---\n${key}: ${written(value)}\n---\n`);

/** The file after a merge, with plain line ends. */
export function applyMerge(
  { file, pictures }: Pick<Merging, 'file' | 'pictures'>,
  { body, changes }: Merge,
  { keepsHidden = true } = {},
) {
  const rewritten = withBody(sourceOf(file), body, pictures);
  let { text } = rewritten;
  if (keepsHidden) text = withKeptKeys(text, [...rewritten.kept, ...changes.flatMap(keysInField)]);
  // A title that comes from the file's name would give way to a heading at the top of the new text.
  if (!file.heading && parsePost(text, '', pictures.around).heading)
    text = applyEdits(text, fieldEdits(text, 'title', file.title.value) ?? []);
  for (const { key, value, ours } of changes) {
    if (key === 'title') text = withTitle(text, String(value), ours?.toString(), pictures.around);
    else if (key !== 'thumbnail') text = applyEdits(text, fieldEdits(text, key, value, ours) ?? []);
    else {
      const local = (address: FieldValue) => pictures.pathOf(String(address)) ?? address;
      text = applyEdits(text, fieldEdits(text, key, local(value), ours && file.fields.thumbnail?.value) ?? []);
    }
  }
  return { text, retired: rewritten.retired };
}
