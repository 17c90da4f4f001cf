import pMap from 'p-map';
import { textIn } from '../../disk/files';
import { isMarkdownName } from '../../markdown/file-names';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { plainSource } from '../../markdown/text';
import { isSavedPost } from '../workspace/post-index';
import { Workspace } from '../workspace/workspace';

const READ_AT_ONCE = 16;

/** What a Markdown file says of itself, for choosing among many. */
export interface MarkdownFile {
  file: string;
  isSaved: boolean;
  /** It is saved, or its front matter has a title or cannot be read. A README is not, nor is a stray note. */
  isPost: boolean;
  /** The key by which it calls itself a draft. */
  draftMark: string | undefined;
}

export async function describeFile(file: string): Promise<MarkdownFile> {
  const text = await textIn(file);
  const { fields, flaws, draftMark } = readFrontMatter(plainSource(text));
  const isSaved = isSavedPost(text);
  // UTF-16 hides its front matter.
  const isUnreadable = flaws.length > 0 || text.includes('\0');
  return { file, isSaved, isPost: isSaved || Boolean(fields.title?.value) || isUnreadable, draftMark };
}

/** The Markdown files in and below a folder, by name. */
export async function markdownIn(folder: string): Promise<MarkdownFile[]> {
  const files = (await new Workspace([folder]).files()).filter(isMarkdownName).sort();
  return pMap(files, describeFile, { concurrency: READ_AT_ONCE });
}
