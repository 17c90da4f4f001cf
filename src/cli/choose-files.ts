import * as l10n from '@vscode/l10n';
import { untitledText } from '../blog';
import { shownPath, type Chosen } from './paths';
import { styled, type Terminal } from './terminal/terminal';

/** A folder also holds a README and stray notes, and neither an upload nor a publication can be taken back. */
export function postsAmong(terminal: Terminal, files: readonly Chosen[]): Chosen[] {
  const isTaken = ({ isNamed, isPost }: Chosen) => isNamed || isPost;
  const left = files.filter((file) => !isTaken(file)).map(({ file }) => shownPath(file));
  if (files.length === 0) terminal.say(l10n.t('No Markdown file was found.'));
  if (left.length > 0) terminal.say(styled('dim', untitledText(left)));
  return files.filter(isTaken);
}

export function savedAmong(terminal: Terminal, files: readonly Chosen[]): Chosen[] {
  const saved = files.filter(({ isNamed, isSaved }) => isNamed || isSaved);
  if (saved.length === 0) terminal.say(l10n.t('No file with a velog_id was found.'));
  return saved;
}
