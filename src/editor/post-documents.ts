import * as vscode from 'vscode';
import { mentionsPostId } from '../markdown/post-id';

export const CHECK_SETTINGS = 'velog.check';

export const MARKDOWN_FILES = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'markdown' }));

export function listSetting(name: 'files' | 'ignore', { uri }: vscode.TextDocument): string[] {
  const value = vscode.workspace.getConfiguration(CHECK_SETTINGS, uri).get(name);
  return [value].flat().filter((item) => typeof item === 'string');
}

/** Whether `velog.check.files` names it. A pattern starts at the file's workspace folder. */
export function isListedAsPost(document: vscode.TextDocument): boolean {
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  return listSetting('files', document).some((typed) => {
    const glob = typed.replaceAll('\\', '/').replace(/^\.?\//, '');
    const patterns = [glob, `${glob.replace(/\/$/, '')}/**`];
    return patterns.some((pattern) =>
      vscode.languages.match({ pattern: folder ? new vscode.RelativePattern(folder, pattern) : pattern }, document),
    );
  });
}

export const isMarkdownFile = (document: vscode.TextDocument) => vscode.languages.match(MARKDOWN_FILES, document) > 0;

export const NEW_POSTS = 'newPosts';

/** The addresses of the documents that New Post started. `memory` is the workspace's. */
export const newPostsIn = (memory: vscode.Memento) => memory.get<string[]>(NEW_POSTS, []);

/** Whether it is worth loading the second bundle to ask `isPost`. */
export const mayBePost = (document: vscode.TextDocument, memory: vscode.Memento) =>
  isMarkdownFile(document) &&
  (mentionsPostId(document.getText()) ||
    isListedAsPost(document) ||
    newPostsIn(memory).includes(document.uri.toString()));
