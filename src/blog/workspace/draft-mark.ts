import path from 'node:path';

/** Where site generators and note apps keep what is not for readers. */
const DRAFT_FOLDER = /^_?(drafts?|templates?|private|scaffolds|archetypes|초안|템플릿|비공개)$/i;

/** What marks a file as a draft: its own front matter, or else a folder from the top of its workspace down. */
export function draftMarkOf({ draftMark }: { draftMark?: string }, file: string, top: string | undefined) {
  if (draftMark) return draftMark;
  const folder = path.dirname(file).normalize('NFC');
  const names = path.relative(path.dirname((top ?? folder).normalize('NFC')), folder).split(path.sep);
  const name = names.find((each) => DRAFT_FOLDER.test(each));
  return name && `${name}/`;
}
