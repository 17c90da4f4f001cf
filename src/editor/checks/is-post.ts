import type * as vscode from 'vscode';
import { isSavedPost } from '../../blog';
import type { Context } from '../commands/context';
import { isListedAsPost, isMarkdownFile } from '../post-documents';

/** The one rule for what is checked as a post, gets a button that sends, and takes pictures unasked. */
export const isPost = ({ newPosts }: Pick<Context, 'newPosts'>, document: vscode.TextDocument) =>
  isMarkdownFile(document) &&
  (newPosts.has(document.uri) || isSavedPost(document.getText()) || isListedAsPost(document));
