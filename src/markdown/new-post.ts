import * as l10n from '@vscode/l10n';
import { written } from './front-matter/set-field';

/** What a new post's file starts as. Its title is on the second line. */
export function newPostText(title = ''): string {
  const hint = l10n.t('You can also add: {0}', 'description, slug, series, thumbnail');
  return ['---', `title: ${title && written(title)}`, 'tags: []', `# ${hint}`, '---', '', ''].join('\n');
}
