import { CODE, hideCode } from '../code';
import { escapeEdits } from '../hidden/comments';
import { findImages } from '../images/find';
import type { DiagramFence } from '../post';
import { applyEdits, matchAt, outside, type TextEdit } from '../text';
import { Alignment } from './alignment';
import { freshBody, proseOnVelog } from './fresh-body';
import { conflictSpans, resolutionsOf } from './markers';
import type { PictureMap } from './picture-map';
import { project, tidyBody, type Part } from './projection';
import { keysInBody } from './typed-on-velog';

export interface Rewritten {
  text: string;
  /** Diagrams whose picture is gone. Each one's source stays, as a private comment. */
  retired: number;
}

/**
 * The file whose body would be sent as `wanted`. All that is never sent stays: private comments, the heading that is
 * the title, and diagram sources. So does the way that each picture is written, wherever that is safe.
 */
export function withBody(text: string, wanted: string, pictures: PictureMap): Rewritten & { kept: string[] } {
  const { post, parts, sent } = project(text, pictures);
  if (tidyBody(sent) === tidyBody(wanted)) return { text, retired: 0, kept: [] };
  const target = (/^\s*\n/.exec(sent)?.[0] ?? '') + tidyBody(wanted);
  const { hidden } = hideCode(target);
  const job = { target, hidden, parts, pictures, source: text };
  // Nothing in the wanted text is private, whatever it looks like.
  const kept = keysInBody(target).filter((key) => !post.unkept.has(key));
  const around = {
    ...pictures.around,
    kept: [...(pictures.around.kept ?? []), ...(post.fields.keep?.value ?? []), ...kept],
  };
  const asFile = (body: string, head = post.heading ? '---\n---\n' : TITLED) => project(head + body, pictures, around);

  // A comment that landed in code, or paired with the wrong %%, would be published. So the result is read again.
  const plain = asFile(
    freshBody(target).written((address) => (text.includes(address) ? undefined : pictures.pathOf(address))),
    TITLED,
  );
  const isFaithful = (tried: Rewritten) => {
    const again = asFile(tried.text);
    const comments = post.privateComments.length + tried.retired;
    const hidesAll = resolutionsOf(tried.text).every(
      (body) => (body === tried.text ? again : asFile(body)).post.privateComments.length === comments,
    );
    return hidesAll && wordsOf(again.sent) === wordsOf(plain.sent);
  };
  let result = inPlace(job, new Alignment(sent, target));
  if (!isFaithful(result)) {
    result = gatheredAtTop(job, post.privateComments, { withPictures: true });
    // A footnote is private only for as long as nothing refers to it.
    const sealed = post.privateComments.map((comment) => (comment.includes('%%') ? comment : `%%\n${comment}\n%%`));
    if (!isFaithful(result)) result = gatheredAtTop(job, sealed, { withPictures: true });
    if (!isFaithful(result)) result = gatheredAtTop(job, sealed, { withPictures: false });
  }
  return { ...result, kept, text: post.head + (text.endsWith('\n') ? result.text : result.text.replace(/\n$/, '')) };
}

const TITLED = '---\ntitle: _\n---\n';

/** Pictures gain and lose the blank lines around them. */
const wordsOf = (body: string) => body.replace(/^[ \t>]*\n/gm, '');

interface Job {
  target: string;
  /** The target with its code blanked out. */
  hidden: string;
  parts: readonly Part[];
  pictures: PictureMap;
  source: string;
}

/** Puts each part back where its surroundings are now. */
function inPlace(job: Job, alignment: Alignment): Rewritten {
  const { target, hidden, parts } = job;
  const edits: TextEdit[] = [];
  const kept = new Set<Part>();
  const insert = (from: number, text: string) => edits.push({ from, to: from, text });
  // Accepting one side of a conflict must not take a comment with the other.
  const conflicts = conflictSpans(target);
  const conflictAt = (offset: number) => conflicts.find(({ from, to }) => from < offset && offset < to);
  const onOwnLine = ({ from }: Part, text: string) => {
    const start = aboveCode(hidden, alignment.lineStart(from));
    insert(aboveCode(hidden, conflictAt(start)?.from ?? start), text);
  };
  for (const part of parts) {
    const from = alignment.intact(part);
    if (part.kind === 'comment') {
      const place = part.typed.endsWith('\n') ? undefined : (from ?? alignment.inRewording(part.from));
      if (place === undefined || isInCode(hidden, place) || conflictAt(place))
        onOwnLine(part, part.typed.replace(/\n?$/, '\n'));
      else insert(place, part.typed);
    } else if (part.kind === 'heading') insert(from ?? alignment.lineStart(part.from), part.typed);
    else if (part.kind === 'path') {
      const place = from ?? alignment.inRewording(part.from);
      if (place !== undefined && target.startsWith(part.text, place) && !isInCode(hidden, place + 1))
        edits.push({ from: place, to: place + part.text.length, text: part.typed });
    } else if (from !== undefined && (part.text === part.typed || !isInCode(hidden, from + 1))) {
      edits.push({ from, to: from + part.text.length, text: part.typed });
      kept.add(part);
    }
  }
  edits.push(...pictureEdits(job, edits, kept));
  const escapes = escapeEdits(hidden);
  const unchanged = new Set(outside(alignment.added, escapes));
  edits.push(...escapes.filter((escape) => !unchanged.has(escape)));

  const lost = lostDiagrams(job, kept);
  for (const [part, fence] of lost) onOwnLine(part, retired(fence));
  return {
    text: applyEdits(
      target,
      edits.sort((a, b) => a.to - b.to),
    ),
    retired: lost.length,
  };
}

/** Above the text, no comment can be mistaken for anything else. */
function gatheredAtTop(job: Job, comments: readonly string[], { withPictures }: { withPictures: boolean }): Rewritten {
  const { target, hidden, parts } = job;
  const heading = parts.find(({ kind }) => kind === 'heading')?.typed;
  const kept = new Set<Part>();
  const edits = [...(withPictures ? pictureEdits(job, [], kept) : []), ...escapeEdits(hidden)];
  const lost = lostDiagrams(job, kept);
  const top = [
    heading === undefined ? '' : `${heading}\n\n`,
    ...comments
      .filter((comment) => !heading?.includes(comment))
      .map((comment) => (comment.startsWith('[') ? `${comment}\n\n` : `${comment}\n`)),
    ...lost.map(([, fence]) => retired(fence)),
  ];
  return { text: `\n${top.join('')}${applyEdits(target, edits)}`, retired: lost.length };
}

/** Writes each picture in a changed line as the file did, or else as a path. Adds the parts that it uses to `kept`. */
function pictureEdits({ target, hidden, parts, pictures, source }: Job, taken: readonly TextEdit[], kept: Set<Part>) {
  const byAddress = new Map<string | undefined, Part[]>();
  for (const part of parts) byAddress.set(part.address, [...(byAddress.get(part.address) ?? []).slice(-20), part]);
  const uses = findImages(target, proseOnVelog(target, hidden)).map(({ from, target: address }) => {
    const start = target.indexOf(address, from);
    return { address, from: start, to: start + address.length };
  });
  return outside(
    taken,
    uses.filter(({ from, address }) => from >= 0 && /^(https?:)?\/\//i.test(address)),
  ).flatMap(({ address, from, to }) => {
    for (const part of (byAddress.get(address) ?? []).toSorted((a, b) => Number(kept.has(a)) - Number(kept.has(b)))) {
      const text = part.text.replace(/^[\s>]+|\n[\s>]*$/g, '');
      const start = from - text.indexOf(address);
      const isAlone = () =>
        matchAt(/(?<=^[ \t>]{0,40})/my, target, start) && matchAt(/[ \t]*\n/y, target, start + text.length);
      if (!target.startsWith(text, start) || (part.fence && !isAlone())) continue;
      kept.add(part);
      return [{ from: start, to: start + text.length, text: part.typed }];
    }
    // An address that the writer typed is no upload to map back.
    const path = pictures.pathOf(address);
    return path === undefined || source.includes(address) ? [] : [{ from, to, text: path }];
  });
}

function lostDiagrams({ parts, target }: Job, kept: ReadonlySet<Part>): [Part, DiagramFence][] {
  const surviving = new Set([...kept].map(({ typed }) => typed));
  return parts.flatMap((part): [Part, DiagramFence][] =>
    part.fence && !surviving.has(part.typed) && !target.includes(part.typed) ? [[part, part.fence]] : [],
  );
}

function retired({ language, text }: DiagramFence): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const ticks = '`'.repeat(longestRun + 1);
  return `%%\n${ticks}${language}\n${text}\n${ticks}\n%%\n`;
}

const BEFORE_CODE = new RegExp(`\\n*${CODE}`, 'y');
const AFTER_CODE = new RegExp(`(?<=${CODE}\\n*)`, 'y');
const isInCode = (hidden: string, offset: number) =>
  matchAt(BEFORE_CODE, hidden, offset) !== null && matchAt(AFTER_CODE, hidden, offset) !== null;

/** The start of this line, or of the first line of the code that it is in. */
function aboveCode(hidden: string, lineStart: number): number {
  let start = lineStart;
  while (start > 1 && isInCode(hidden, start)) start = hidden.lastIndexOf('\n', start - 2) + 1;
  return start;
}
