import * as l10n from '@vscode/l10n';
import { hideCode } from './code';
import { escapesIn, findComments, withOwnLine } from './comments';
import { MARKDOWN_ENDING } from './file-names';
import { readFrontMatter, type Fields, type Located } from './front-matter/fields';
import { withoutSyncKeys } from './front-matter/sync-keys';
import { leadingHeading } from './heading';
import { fenceWriter, languageOf, type DiagramLanguage } from './images/diagrams';
import { findImages } from './images/find';
import { classifyTarget, type ImageSource } from './images/target';
import { beyondLimits, MAX_IMAGES } from './limits';
import { findLinks, type Link } from './links';
import { findConflicts } from './merge/markers';
import type { SentPicture } from './merge/picture-map';
import {
  applyEdits,
  blankOut,
  lineFinder,
  outside,
  plainSource,
  withoutLeadingBlankLines,
  type Flaw,
  type Span,
  type TextEdit,
} from './text';

/** A picture that has to be uploaded before the post can show it. */
export interface LocalImage {
  target: string;
  line: number;
  role: 'body' | 'embed' | 'thumbnail';
  source: Exclude<ImageSource, { kind: 'remote' }> | DiagramFence;
}

/** `line` is that of the opening fence. */
export interface DiagramFence {
  kind: 'fence';
  language: DiagramLanguage;
  text: string;
  line: number;
  lastLine: number;
}

export type AddressOf = (image: LocalImage) => string;

/** A span of the body that is sent as other text, or not at all. */
export interface Rewrite extends TextEdit {
  kind: 'comment' | 'heading' | 'escape' | 'picture';
  address?: string;
  fence?: DiagramFence;
}

export interface ParsedPost {
  /** Together they are the source, with plain line ends. */
  head: string;
  typedBody: string;
  /** The heading that is the title, and so is not sent. */
  heading: Span | undefined;
  privateComments: string[];
  /** Whether it has conflict markers. They are then its only flaws. */
  hasConflicts: boolean;
  fields: Fields;
  title: Located<string>;
  images: LocalImage[];
  /** Each is among the images too. */
  diagrams: DiagramFence[];
  /** The line at which the text below the front matter starts. */
  bodyLine: number;
  /** The lines at which comments start that are never sent. */
  privateLines: number[];
  /** The source less what a save or a change of line ends alters. */
  essence: string;
  flaws: Flaw[];
  /** Where it links to, other than to a picture that it shows. Spans are in `typedBody`. */
  links(): Link[];
  /** A picture with no address stays as it is typed. */
  rewrites(sentAs: (image: LocalImage) => SentPicture | undefined): Rewrite[];
  body(addressOf: (image: LocalImage) => string | undefined, altOf?: (image: LocalImage) => string | undefined): string;
  thumbnail(addressOf: AddressOf): string | undefined;
}

const COMMENT = '\u0002';

/** Reads a Markdown file as a post. `fileName` is the title of last resort. */
export function parsePost(text: string, fileName: string): ParsedPost {
  const refusal = beyondLimits(text);
  const source = refusal ? '' : plainSource(text);
  const { fields, content, bodyOffset, flaws } = readFrontMatter(source);
  if (refusal) flaws.push(refusal);
  const body = source.slice(bodyOffset);
  const bodyLine = source.slice(0, bodyOffset).split('\n').length;
  const lineAt = lineFinder(body, bodyLine);

  const { hidden: withoutCode, fences } = hideCode(body);
  const comments = findComments(body, withoutCode);
  for (const { offset, message } of comments.doubts) flaws.push({ line: lineAt(offset), message });
  const misplaced = withoutCode.search(/^velog_id[ \t]*[:=][ \t]*["']?[\da-f]{8}-/m);
  if (misplaced >= 0 && flaws.length === 0) {
    const message = l10n.t(
      'This velog_id is outside the front matter, which would be sent as text. Is there something before its first line?',
    );
    flaws.push({ line: lineAt(misplaced), message });
  }
  const allComments = [...comments.html, ...comments.private];
  const prose = blankOut(withoutCode, allComments, ' ');
  const removal = (kind: Rewrite['kind'], { from, to }: Span): Rewrite => ({ kind, from, to, text: '' });
  const removals = [
    ...comments.private.map((span) => removal('comment', withOwnLine(body, span))),
    ...escapesIn(blankOut(withoutCode, comments.private, ' ')).map((span) => removal('escape', span)),
  ];
  const references = findImages(body, prose);

  let title = fields.title?.value ? fields.title : undefined;
  const heading = title ? undefined : leadingHeading(blankOut(body, allComments, COMMENT), COMMENT);
  if (heading) {
    title = { value: heading.title, line: lineAt(heading.from) };
    const showsPicture = references.some(({ from }) => from >= heading.from && from < heading.to);
    if (!showsPicture) removals.push(removal('heading', heading));
  }
  title ??= { value: fileName.replace(MARKDOWN_ENDING, '').normalize('NFC'), line: fields.title?.line ?? 1 };

  const images: LocalImage[] = [];
  const locate = (target: string, line: number, role: LocalImage['role']): LocalImage | string => {
    const found = classifyTarget(target);
    if (found.kind === 'remote') return found.address;
    const image = { target, line, role, source: found };
    images.push(image);
    return image;
  };
  const cover = fields.thumbnail;
  const embeddedCover = /^!?\[\[([^|]+).*\]\]$/.exec(cover?.value ?? '')?.[1];
  const thumbnail =
    cover?.value && locate(embeddedCover ?? cover.value, cover.line, embeddedCover ? 'embed' : 'thumbnail');
  const placed = references.flatMap((reference) => {
    const image = locate(reference.target, lineAt(reference.from), reference.byName ? 'embed' : 'body');
    // A remote picture stays as typed, unless its size is written in a way that Velog would show as text.
    const staysAsTyped = typeof image === 'string' && !/^(<img |!\[)/.test(reference.write(''));
    return staysAsTyped ? [] : [{ reference, image }];
  });
  const diagrams = outside(allComments, fences).map((fence): DiagramFence => {
    const line = lineAt(fence.from);
    const source = {
      kind: 'fence',
      language: languageOf(fence),
      text: fence.text,
      line,
      lastLine: lineAt(fence.to),
    } as const;
    const image: LocalImage = { target: source.language, line, role: 'body', source };
    if (!fence.isClosed) flaws.push({ line, message: l10n.t('This diagram has no closing fence.') });
    else images.push(image);
    placed.push({ reference: { ...fence, target: '', byName: false, write: fenceWriter(body, fence) }, image });
    return source;
  });
  const extra = images.splice(MAX_IMAGES)[0];
  if (extra) flaws.push({ line: extra.line, message: l10n.t('A post can show {0} local images at most.', MAX_IMAGES) });

  const rewrites: ParsedPost['rewrites'] = (sentAs) => [
    ...removals,
    ...placed.flatMap(({ reference, image }): Rewrite | [] => {
      const { from, to } = reference;
      const sent = typeof image === 'string' ? { address: image } : sentAs(image);
      const fence = typeof image !== 'string' && image.source.kind === 'fence' ? image.source : undefined;
      if (!sent && !fence) return [];
      const text = sent ? reference.write(sent.address, sent.alt) : body.slice(from, to);
      return { kind: 'picture', from, to, text, fence, address: sent?.address };
    }),
  ];
  const head = source.slice(0, bodyOffset);
  const conflicts = conflictFlaws(source, head + withoutCode);
  return {
    head,
    typedBody: body,
    heading: removals.find(({ kind }) => kind === 'heading'),
    privateComments: comments.private.map(({ from, to }) => body.slice(from, to)),
    hasConflicts: conflicts.length > 0,
    fields,
    title,
    images,
    diagrams,
    bodyLine,
    privateLines: [...new Set(comments.private.map(({ from }) => lineAt(from)))],
    essence: `${withoutSyncKeys(content).trim()}\n---\n${withoutLeadingBlankLines(body)}`,
    flaws: conflicts.length > 0 ? conflicts : flaws,
    thumbnail: (addressOf) => (typeof thumbnail === 'object' ? addressOf(thumbnail) : thumbnail),
    links() {
      const shown = new Set(references.map(({ target }) => target));
      return findLinks(body, prose).filter(({ target }) => !shown.has(target));
    },
    rewrites,
    body(addressOf, altOf) {
      const edits = rewrites((image) => {
        const address = addressOf(image);
        return address === undefined ? undefined : { address, alt: altOf?.(image) };
      });
      return withoutLeadingBlankLines(applyEdits(body, edits));
    },
  };
}

function conflictFlaws(source: string, prose: string): Flaw[] {
  const conflicts = findConflicts(source, prose);
  if (conflicts.length === 0) return [];
  const lineAt = lineFinder(source, 1);
  const message = l10n.t('This conflict is not resolved. Keep the text that you want, and remove its markers.');
  return conflicts.map((offset) => ({ line: lineAt(offset), message }));
}
