import * as l10n from '@vscode/l10n';
import { MARKDOWN_ENDING } from './file-names';
import type { DraftMarks } from './front-matter/draft-marks';
import { readFrontMatter, type Fields, type Located } from './front-matter/fields';
import { asTitle } from './front-matter/note-links';
import { withoutFieldComments } from './front-matter/sent-fields';
import { withoutSyncKeys } from './front-matter/sync-keys';
import { leadingHeading } from './heading';
import type { HeldText } from './held';
import { escapesIn, withoutComments, withOwnLine } from './hidden/comments';
import { editedFlaw, editedSinceVelog, openersFromVelog } from './hidden/edited';
import { COMMENT, findHiddenText, plainTextOf } from './hidden/hidden-text';
import { KeptTexts } from './hidden/kept';
import { localPathEdits } from './hidden/local-paths';
import { fenceWriter, languageOf, type DiagramLanguage } from './images/diagrams';
import { findImages } from './images/find';
import type { ImageReference } from './images/reference';
import { classifyTarget, type ImageSource } from './images/target';
import { beyondLimits, MAX_IMAGES } from './limits';
import { findLinks, type Link } from './links';
import { findNamedLinks } from './named-links';
import type { SentPicture } from './merge/picture-map';
import { conflictFlaws, misplacedFrontMatter } from './misplaced';
import { NO_SITE, uses, withSettings, type Site } from './site';
import {
  applyEdits,
  blankOut,
  lineFinder,
  outside,
  plainSource,
  withoutLeadingBlankLines,
  withPlainLineEnds,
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
  /** Velog holds it as it is typed, so it is neither drawn nor uploaded. */
  isHeld?: boolean;
  /** Release 0.1.0 did not take it for a picture, so it is no part of a digest from then. */
  isDialect?: boolean;
}

/** `line` is that of the opening fence. */
export interface DiagramFence {
  kind: 'fence';
  language: DiagramLanguage;
  text: string;
  line: number;
  lastLine: number;
}

/** What reading a file takes from outside it. */
export interface Surroundings {
  held?: HeldText;
  /** More keys of hidden text that was typed on Velog, beside those in `velog_keep`. */
  kept?: Iterable<string>;
  /** The text is a body alone, with no front matter and no title. */
  isBare?: boolean;
  site?: Site;
  /** The title on Velog. A file that has none of its own keeps it, whatever the file is called by now. */
  title?: string;
}

export type AddressOf = (image: LocalImage) => string | undefined;

/** A span of the body that is sent as other text, or not at all. */
export interface Rewrite extends TextEdit {
  kind: 'comment' | 'path' | 'heading' | 'escape' | 'picture';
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
  /** The keys of what is left out or refused here, and would not be had it been typed on Velog. */
  unkept: ReadonlySet<string>;
  /** Hidden texts and unclear openers that were typed on Velog, and have been changed since. */
  editedOnVelog: string[];
  /** The body with all blanked out that is not sent, other than the title. */
  sentWords(): string;
  /** Whether it has conflict markers. They are then its only flaws. */
  hasConflicts: boolean;
  fields: Fields;
  title: Located<string>;
  isTitledByName: boolean;
  draftMarks: DraftMarks;
  images: LocalImage[];
  /** Each is among the images too. */
  diagrams: DiagramFence[];
  /** The line at which the text below the front matter starts. */
  bodyLine: number;
  /** The lines that have something private, which is never sent. */
  privateLines: number[];
  /** The source less what a save or a change of line ends alters. */
  essence: string;
  flaws: Flaw[];
  /** Where it links to, other than to a picture that it shows. Spans are in `typedBody`. */
  links(): Link[];
  /** A picture with no address stays as it is typed. */
  rewrites(sentAs: (image: LocalImage) => SentPicture | undefined): Rewrite[];
  body(
    addressOf: (image: LocalImage) => string | undefined,
    restOf?: (image: LocalImage) => Omit<SentPicture, 'address'>,
  ): string;
  thumbnail(addressOf: AddressOf): string | undefined;
}

/** Reads a Markdown file as a post. `fileName` is the title of last resort. */
export function parsePost(text: string, fileName: string, around: Surroundings = {}): ParsedPost {
  const { held, isBare, site = NO_SITE } = around;
  const refusal = beyondLimits(text);
  const source = refusal ? '' : isBare ? withPlainLineEnds(text) : plainSource(text);
  const { content, bodyOffset, flaws, draftMarks, ...typed } = readFrontMatter(isBare ? '' : source, {
    isJekyll: uses(site, 'jekyll'),
  });
  if (refusal) flaws.push(refusal);
  const kept = new KeptTexts(new Set([...(around.kept ?? []), ...(typed.fields.keep?.value ?? [])]));
  const { fields, ...inFields } = withoutFieldComments(typed.fields, kept);
  flaws.push(...inFields.flaws);
  const body = source.slice(bodyOffset);
  const bodyLine = source.slice(0, bodyOffset).split('\n').length;
  const lineAt = lineFinder(body, bodyLine);

  const { withoutCode, fences, ...hidden } = findHiddenText(body, kept);
  const prose = blankOut(withoutCode, hidden.all, ' ');
  const doubts = [...hidden.doubts, ...(flaws.length === 0 ? misplacedFrontMatter(body, prose, kept) : [])];
  for (const { offset, message } of doubts) flaws.push({ line: lineAt(offset), message });
  // A file has each %% of Velog's escaped.
  const onVelog = isBare ? held?.body : held?.body.replaceAll('%%', '..');
  const edited = onVelog === undefined ? [] : editedSinceVelog(body, hidden.private, onVelog, kept);
  const keeping = { source, keys: typed.fields.keep?.value ?? [] };
  flaws.push(...edited.map(({ from, to }) => editedFlaw(body.slice(from, to), lineAt(from), keeping)));
  const references = findImages(body, prose, site);
  const paths = outside(references, localPathEdits(body, prose)).filter(
    ({ from, to }) => !kept.keeps(body.slice(from, to)),
  );
  const removal = (kind: Rewrite['kind'], { from, to }: Span): Rewrite => ({ kind, from, to, text: '' });
  // Text from a tool was read from Velog as it is, backslashes and all.
  const escapes = isBare && held?.body.includes('\\%%') ? [] : escapesIn(blankOut(withoutCode, hidden.private, ' '));
  const removals = [
    ...hidden.private.map((span) => removal('comment', withOwnLine(body, span))),
    ...escapes.map((span) => removal('escape', span)),
  ];

  let title = fields.title?.value ? fields.title : undefined;
  const heading = title || isBare ? undefined : leadingHeading(blankOut(body, hidden.all, COMMENT), COMMENT);
  if (heading) {
    title = { value: asTitle(heading.title), typed: heading.title, line: lineAt(heading.from) };
    const showsPicture = references.some(({ from }) => from >= heading.from && from < heading.to);
    if (!showsPicture) removals.push(removal('heading', heading));
  }
  const isTitledByName = title === undefined;
  title ??= {
    value: around.title ?? plainTextOf(fileName.replace(MARKDOWN_ENDING, '').normalize('NFC')).text,
    line: fields.title?.line ?? 1,
  };

  const images: LocalImage[] = [];
  const locate = (target: string, line: number, role: LocalImage['role'], isDialect?: boolean): LocalImage | string => {
    const found = classifyTarget(withSettings(target, site));
    if (found.kind === 'remote') return found.address;
    const image = { target, line, role, source: found, isDialect };
    images.push(image);
    return image;
  };
  const cover = fields.thumbnail;
  const embeddedCover = /^!?\[\[([^|]+).*\]\]$/.exec(cover?.value ?? '')?.[1];
  const thumbnail =
    cover?.value &&
    locate(embeddedCover ?? cover.value, cover.line, embeddedCover ? 'embed' : 'thumbnail', cover.isDialect);
  const placed = references.flatMap((reference) => {
    const image = locate(
      reference.target,
      lineAt(reference.from),
      reference.byName ? 'embed' : 'body',
      reference.isDialect,
    );
    const asTyped = body.slice(reference.from, reference.to);
    const words = asTyped.replace(reference.target, '').replaceAll('\\%', '');
    const isPrivate = withoutComments(words) !== words && !kept.keeps(words);
    if (typeof image !== 'string') {
      image.isHeld = held?.has(asTyped, reference.isDialect);
      return { reference: asHeld(reference, asTyped, isPrivate ? undefined : held), image };
    }
    // A remote picture stays as typed, unless its size is written in a way that Velog would show as text.
    const staysAsTyped = !/^(<img |!\[)/.test(reference.write('')) || held?.has(asTyped, reference.isDialect);
    return staysAsTyped && !isPrivate ? [] : { reference, image };
  });
  const diagrams = outside(hidden.all, fences).map((fence): DiagramFence => {
    const line = lineAt(fence.from);
    const source = {
      kind: 'fence',
      language: languageOf(fence),
      text: fence.text,
      line,
      lastLine: lineAt(fence.to),
    } as const;
    const isDialect = body[fence.from] === '{';
    const isHeld = held?.has(body.slice(fence.from, fence.to), isDialect);
    const image: LocalImage = { target: source.language, line, role: 'body', source, isHeld, isDialect };
    if (fence.isClosed) images.push(image);
    else if (!isHeld) flaws.push({ line, message: l10n.t('This diagram has no closing fence.') });
    placed.push({ reference: { ...fence, target: '', byName: false, write: fenceWriter(body, fence) }, image });
    return source;
  });
  const extra = images.splice(MAX_IMAGES)[0];
  if (extra) flaws.push({ line: extra.line, message: l10n.t('A post can show {0} local images at most.', MAX_IMAGES) });

  const rewrites: ParsedPost['rewrites'] = (sentAs) => [
    ...removals,
    ...placed.flatMap(({ reference, image }): Rewrite | [] => {
      const { from, to } = reference;
      if (typeof image !== 'string' && image.isHeld) return [];
      const sent: SentPicture | undefined = typeof image === 'string' ? { address: image } : sentAs(image);
      const fence = typeof image !== 'string' && image.source.kind === 'fence' ? image.source : undefined;
      if (!sent && !fence) return [];
      const text = sent ? reference.write(sent.address, sent.alt, sent.more) : body.slice(from, to);
      return { kind: 'picture', from, to, text, fence, address: sent?.address };
    }),
    ...paths.map((edit): Rewrite => ({ ...edit, kind: 'path' })),
  ];
  const head = source.slice(0, bodyOffset);
  const conflicts = conflictFlaws(source, head + withoutCode, kept);
  return {
    head,
    typedBody: body,
    heading: removals.find(({ kind }) => kind === 'heading'),
    privateComments: hidden.private.map(({ from, to }) => body.slice(from, to)),
    unkept: kept.refused,
    editedOnVelog: [
      ...edited.map(({ from, to }) => body.slice(from, to)),
      ...openersFromVelog(body, hidden.doubts, onVelog ?? ''),
    ],
    sentWords: () => blankOut(body, hidden.private, ' '),
    hasConflicts: conflicts.length > 0,
    fields,
    title,
    isTitledByName,
    draftMarks,
    images,
    diagrams,
    bodyLine,
    privateLines: [
      ...new Set([...inFields.lines, ...[...hidden.private, ...paths].map(({ from }) => lineAt(from))]),
    ].sort((a, b) => a - b),
    essence: `${withoutSyncKeys(content).trim()}\n---\n${withoutLeadingBlankLines(body)}`,
    flaws: conflicts.length > 0 ? conflicts : flaws,
    thumbnail: (addressOf) => (typeof thumbnail === 'object' ? addressOf(thumbnail) : thumbnail),
    links() {
      const shown = new Set(references.map(({ target }) => target));
      const plain = findLinks(body, prose).filter(({ target }) => !shown.has(target));
      return [...plain, ...outside(references, findNamedLinks(body, prose))];
    },
    rewrites,
    body(addressOf, restOf) {
      const edits = rewrites((image) => {
        const address = addressOf(image);
        return address === undefined ? undefined : { address, ...restOf?.(image) };
      });
      return withoutLeadingBlankLines(applyEdits(body, edits));
    },
  };
}

/** A picture that Velog has in just this spelling gets its address back, and nothing else changes. */
function asHeld(reference: ImageReference, typed: string, held: HeldText | undefined): ImageReference {
  if (!held) return reference;
  const write: ImageReference['write'] = (address, alt, more) => {
    const text = typed.replace(reference.target, () => address).replace(/\\(?=%(?:\\?%))/g, '');
    return held.has(text, reference.isDialect) ? text : reference.write(address, alt, more);
  };
  return { ...reference, write };
}
