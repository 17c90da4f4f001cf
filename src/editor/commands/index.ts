import '../../velog/no-generated-code';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { createBlog, defaultStateFolder, systemClock } from '../../blog';
import { threadDecoder } from '../../decoder/thread';
import type { Session } from '../../velog/session';
import { Changes } from '../checks/changes';
import { completer } from '../checks/completions';
import { completeIcon } from '../diagram/icon-completions';
import { DiagramPanel } from '../diagram/panel';
import { DiagramPreview } from '../diagram/preview';
import { diagramLenses } from '../diagram/sources';
import { documentsOf } from '../documents';
import { followMenuContext } from '../menu-context';
import type { PostNode } from '../posts/items';
import { followActiveFile } from '../posts/status-item';
import { PostTree } from '../posts/tree';
import { followPosts } from '../preview/follow-posts';
import { currentSettings } from '../settings';
import { FlawMarks } from '../ui/flaw-marks';
import { reportFailure } from '../ui/report-failure';
import { TextViews } from '../ui/text-views';
import { NewPosts } from '../untitled/new-posts';
import { pastePictures } from '../untitled/paste-pictures';
import { activeUri } from '../workspace';
import { insertLink, openInBrowser, openPost, search } from './browse';
import { changePosts } from './change-posts';
import { checkConnection, copyReport } from './check-connection';
import type { Context } from './context';
import { createCover } from './create-cover';
import { dropPost, editSeries } from './edit-series';
import { savePicture, uploadPicture } from './export-picture';
import { askAgent, getStarted, tryDiagram } from './get-started';
import { newPost } from './new-post';
import { postActions } from './post-actions';
import { previewDiagram } from './preview-diagram';
import { publish, unpublish } from './publish';
import { compare, pull } from './pull';
import { restore } from './restore';
import { resumeChange, undoChange } from './run-plan';
import { redrawDiagrams, saveDraft, saveSelected } from './save-draft';
import { showCookie } from './show-cookie';
import { renewSignIn, signIn, signOut } from './sign-in';
import { uploadImage } from './upload-image';

export type Loaded = ReturnType<typeof load>;

export function load(extension: vscode.ExtensionContext, session: Session) {
  const { subscriptions, globalStorageUri, globalState, workspaceState } = extension;
  const dist = path.join(extension.extensionPath, 'dist');
  l10n.config({ contents: vscode.l10n.bundle ?? {} });
  const log = vscode.window.createOutputChannel('Velog', { log: true });
  const [panel, views] = [new DiagramPanel(dist), new TextViews()];
  const storage = { folder: defaultStateFolder(), formerFolder: globalStorageUri.fsPath };
  const blog = createBlog({
    ...{ storage, secrets: session, documents: documentsOf(views), renderer: panel.renderer },
    about: () => ({
      version: (extension.extension.packageJSON as { version: string }).version,
      program: `${vscode.env.appName} ${vscode.version}`,
      hasProxy: Boolean(
        vscode.workspace.getConfiguration('http').get<string>('proxy') ||
        process.env.HTTPS_PROXY ||
        process.env.https_proxy,
      ),
    }),
    decoder: threadDecoder(path.join(dist, 'decoder')),
    ...{ settings: currentSettings, clock: systemClock, log: (line: string) => log.info(line) },
  });
  const context: Context = {
    ...{ blog, session, dist, log, views, memory: globalState },
    preview: new DiagramPreview(panel, blog.renderer),
    newPosts: new NewPosts(workspaceState),
    marks: new FlawMarks(),
  };
  const changes = new Changes(context);
  const posts = followPosts(context, changes);
  subscriptions.push(
    ...[log, context.marks, context.views, context.preview, context.newPosts, panel, changes, posts.subscription],
    followActiveFile(context, changes),
    followMenuContext(context),
    pastePictures(context, storage.folder),
  );
  let tree: PostTree | undefined;
  const openTree = (view: vscode.TreeView<PostNode>, redraw: () => void) => {
    subscriptions.push((tree = new PostTree(context, view, redraw)));
    return tree;
  };

  const command = <Args extends unknown[]>(run: (context: Context, ...args: Args) => Promise<unknown>) => {
    const attempt = async (...args: Args): Promise<void> => {
      try {
        await run(context, ...args);
      } catch (error) {
        reportFailure(context, error, () => attempt(...args));
      }
    };
    return attempt;
  };
  /** Another file may be in front by the time that a notification's button tries again. */
  const onFile =
    (run: (context: Context, target: unknown, selection: unknown) => Promise<unknown>) =>
    (target?: unknown, selection?: unknown) =>
      command(run)(target ?? activeUri(), selection);
  const commands = {
    getStarted: command(() => getStarted(extension.extension.id)),
    showCookie: command(showCookie),
    tryDiagram: command(tryDiagram),
    askAgent: command(askAgent),
    signIn: command(signIn),
    signOut: command(signOut),
    renewSignIn: command(renewSignIn),
    checkConnection: command(() => checkConnection(context)),
    runTrial: command(() => checkConnection(context, true)),
    copyReport: command(copyReport),
    newPost: command(newPost),
    saveDraft: command(saveDraft),
    redrawDiagrams: command(redrawDiagrams),
    saveSelected: command(saveSelected),
    publish: onFile(publish),
    unpublish: onFile(unpublish),
    pull: command(pull),
    diff: onFile(compare),
    restore: onFile(restore),
    search: command(search),
    open: command(openPost),
    openOnVelog: command(openInBrowser),
    insertLink: command(insertLink),
    postActions: command(postActions),
    refresh: command(() => Promise.resolve(tree?.refresh())),
    loadMore: command(async (_, node?: unknown) => tree?.loadMore(node)),
    uploadImage: command(uploadImage),
    preview: command(posts.preview),
    previewDiagram: command(previewDiagram),
    createCover: command(createCover),
    backup: command(async (_, folder?: unknown) => (await import('./backup')).backup(context, folder)),
    verifyBackup: command(async (_, folder?: unknown) => (await import('./backup')).verify(context, folder)),
    changePosts: command(changePosts),
    undoChange: command(undoChange),
    resumeChange: command(resumeChange),
    editSeries: command(editSeries),
    comments: command(async () => (await import('./show-comments')).showComments(context)),
    openComment: command(async (_, node?: unknown) => tree?.openComment(node)),
    checkBlog: command(async () => (await import('./check-blog')).checkBlog(context)),
    fixFindings: command(async (_, id?: unknown) => (await import('./check-blog')).fixFindings(context, id)),
    stats: command(async () => (await import('./show-statistics')).showStatistics(context)),
    showPermissions: command(async () => (await import('./show-permissions')).showPermissions()),
  };
  const buttons = { save: command(savePicture), upload: command(uploadPicture) };
  panel.onClick = (button) => {
    const picture = context.preview.exportable();
    if (picture) void buttons[button](picture);
  };
  const openEndpoint = async (version: string, bearer: string) =>
    (await import('../agent-host')).openEndpoint(context, version, bearer);
  return {
    commands,
    openEndpoint,
    diagramLenses,
    openTree,
    dropPost: command(dropPost),
    complete: completer(context),
    completeIcon,
  };
}
