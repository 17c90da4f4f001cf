import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { isUploadableName } from '../../markdown/file-names';
import { isInFrontMatter } from '../../markdown/insertion';
import { isPost } from '../checks/is-post';
import type { Context } from '../commands/context';
import { editDocument } from '../document-text';
import { offerFilePaste } from '../newer-api';
import { reportFailure } from '../ui/report-failure';
import { onUntitledClosed } from './on-untitled-closed';
import { PastedPictures, type Pasted } from './pasted-pictures';

/** VS Code pastes a picture beside a Markdown file, and so does nothing in an untitled one. This uploads nothing. */
export function pastePictures(context: Context, storage: string): vscode.Disposable {
  const pictures = new PastedPictures(storage);
  const pasting = offerFilePaste({ scheme: 'untitled', language: 'markdown' }, (document, range, files) => {
    const images = files.filter(({ name }) => isUploadableName(name));
    if (images.length === 0 || !isPost(context, document)) return undefined;
    const edit = new vscode.WorkspaceEdit();
    const places = images.map((contents) => {
      const place = pictures.placeFor(contents.name, context.blog.workspace());
      edit.createFile(vscode.Uri.file(place.file), { contents });
      return place;
    });
    return { title: l10n.t('Insert Image'), text: textFor(places, document, range.start, edit), edit };
  });
  const follow = (post: vscode.TextDocument): Promise<void> =>
    pictures
      .follow(post.getText(), post.uri.fsPath, context.blog.workspace(), (editing) => editDocument(post, editing))
      .catch((error: unknown) => reportFailure(context, error, () => follow(post)));
  return vscode.Disposable.from(
    pasting,
    onUntitledClosed((_, saved) => saved && void follow(saved)),
  );
}

/** What goes at the cursor. New Post starts with it in the title, and a picture pasted there goes to the end instead. */
function textFor(places: Pasted[], document: vscode.TextDocument, at: vscode.Position, edit: vscode.WorkspaceEdit) {
  const markdown = places.map(({ link }) => `![](${link})`).join('\n\n');
  if (!isInFrontMatter(document.getText(), document.offsetAt(at))) return markdown;
  if (places[0] && /^thumbnail:\s+$/i.test(document.lineAt(at).text)) return places[0].link;
  const last = document.lineAt(document.lineCount - 1);
  edit.insert(document.uri, last.range.end, `${last.isEmptyOrWhitespace ? '' : '\n\n'}${markdown}\n`);
  return '';
}
