import * as vscode from 'vscode';
import { postIdIn } from '../../blog/sync/post-file';
import { isListedAsPost, isMarkdownFile } from '../post-documents';

export const isSavedPost = (text: string) =>
  postIdIn(text) !== undefined || /^\s*(---|\+\+\+)[^]{0,5000}^velog_id\s*[:=]/my.test(text);

export const isPost = (document: vscode.TextDocument) =>
  isMarkdownFile(document) && (isSavedPost(document.getText()) || isListedAsPost(document));
