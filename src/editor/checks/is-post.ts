import * as vscode from 'vscode';
import { postIdIn } from '../../blog/sync/post-file';
import type { Context } from '../commands/context';
import { isListedAsPost, isMarkdownFile } from '../post-documents';

export const isSavedPost = (text: string) =>
  postIdIn(text) !== undefined || /^\s*(---|\+\+\+)[^]{0,5000}^velog_id\s*[:=]/my.test(text);

/** The one rule for what is checked as a post, gets a button that sends, and takes pictures unasked. */
export const isPost = ({ newPosts }: Pick<Context, 'newPosts'>, document: vscode.TextDocument) =>
  isMarkdownFile(document) &&
  (newPosts.has(document.uri) || isSavedPost(document.getText()) || isListedAsPost(document));
