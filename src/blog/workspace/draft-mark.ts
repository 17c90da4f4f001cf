import path from 'node:path';
import { FileMemo } from '../../disk/file-memo';
import { textIn } from '../../disk/files';
import { foldersUp } from '../../disk/paths';
import type { DraftMarks } from '../../markdown/front-matter/draft-marks';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { plainSource } from '../../markdown/text';

/** Where site generators and note apps keep what is not for readers. */
const DRAFT_FOLDER = /^_?(drafts?|templates?|private|scaffolds|archetypes|초안|템플릿|비공개)$/i;
/** A section's own page in Hugo, which can have one for each language. */
const SECTION_PAGES = ['_index.md', '_index.ko.md', '_index.en.md'];

const cascades = new FileMemo<boolean>();

const marksFolder = (page: string) =>
  cascades.of(page, async () => readFrontMatter(plainSource(await textIn(page))).draftMarks.marksFolder === true);

/** What marks a file as a draft: its own front matter, or else a folder from the top of its workspace down. */
export async function draftMarkOf({ draftMarks }: { draftMarks: DraftMarks }, file: string, top: string | undefined) {
  if (draftMarks.own) return draftMarks.own;
  for (const folder of foldersUp(path.dirname(file), top ?? path.dirname(file)).reverse()) {
    const name = path.basename(folder).normalize('NFC');
    const pages = draftMarks.isReady ? [] : SECTION_PAGES.map((page) => path.join(folder, page));
    if (DRAFT_FOLDER.test(name) || (await Promise.all(pages.map(marksFolder))).includes(true)) return `${name}/`;
  }
  return undefined;
}
