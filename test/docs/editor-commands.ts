export interface EditorCommand {
  does: string;
  /** What a task or another extension may pass. */
  takes?: 'File' | 'Files' | 'Folder';
}

/** What each command in package.json does, by its id, under the headings of docs/reference/commands.md. */
export const EDITOR_COMMAND_GROUPS: Record<string, Record<string, EditorCommand>> = {
  'Getting started': {
    'velog.getStarted': { does: 'Opens a walkthrough of four steps.' },
    'velog.signIn': { does: "Signs you in with a link that Velog mails you, or with your browser's cookie." },
    'velog.signOut': { does: 'Removes your sign-in from this editor.' },
    'velog.checkConnection': {
      does: 'Tests the connection, and reports [whether Velog has changed](../guides/en/troubleshooting.md).',
    },
    'velog.showPermissions': { does: 'Shows what an agent may do under your present settings.' },
  },
  Writing: {
    'velog.newPost': { does: 'Opens an untitled post from a template.' },
    'velog.preview': {
      does: 'Shows the post [as Velog would show it](markdown.md), and follows your typing.',
      takes: 'File',
    },
    'velog.saveDraft': {
      does: "Sends the editor's current text to Velog. A new file becomes a private draft. Saving never changes who can see a post, so it updates a published one.",
      takes: 'Files',
    },
    'velog.saveSelected': {
      does: "Saves the files or the folder that you chose in the explorer, and names any file that is not a post. It is only in the explorer's **Velog** menu.",
      takes: 'Files',
    },
  },
  Pictures: {
    'velog.uploadImage': {
      does: 'Uploads images, and inserts their Markdown at the cursor. If the cursor is in front matter or code, it copies the Markdown instead. From the explorer it asks first, and inserts only into a post.',
      takes: 'Files',
    },
    'velog.previewDiagram': {
      does: 'Draws the [diagram](diagrams.md) nearest to the cursor, and follows your typing.',
      takes: 'File',
    },
    'velog.redrawDiagrams': {
      does: 'Saves the post with its diagrams drawn again, and uploads those that come out differently.',
      takes: 'File',
    },
    'velog.createCover': {
      does: 'Draws a cover in the look that you choose, saves it beside the post, and makes it the thumbnail.',
      takes: 'File',
    },
  },
  'Publishing and syncing': {
    'velog.publish': {
      does: 'Sends the file and [publishes it](sync.md), publicly or privately, after asking you. For a public post it offers an update.',
      takes: 'Files',
    },
    'velog.unpublish': {
      does: "Makes the post a draft again, or private. It sends none of the file's edits.",
      takes: 'File',
    },
    'velog.pull': {
      does: "Merges what changed on Velog into the file. With no post's file open, it asks which post to pull.",
      takes: 'File',
    },
    'velog.diff': {
      does: "Opens the diff editor, with Velog's version on the left and your file on the right.",
      takes: 'File',
    },
    'velog.restore': { does: 'Puts an earlier version of the post back into its file.', takes: 'File' },
  },
  'Finding a post': {
    'velog.search': {
      does: 'Searches your posts as you type. Enter opens a post, and its buttons insert a link, pull it or open it on Velog.',
    },
    'velog.refresh': { does: 'Reads the list in the **Posts** view from Velog again.' },
    'velog.openOnVelog': { does: 'Opens a post in your browser. It is only in the **Posts** view.' },
    'velog.insertLink': { does: 'Inserts a link to a post at the cursor. It is only in the **Posts** view.' },
  },
  'Looking after a blog': {
    'velog.checkBlog': { does: 'Reads every post on Velog, and lists [what is wrong](findings.md#in-a-whole-blog).' },
    'velog.changePosts': {
      does: 'Renames a tag, replaces a text or fills a series in [many posts](whole-blog.md), after you have reviewed the changes.',
    },
    'velog.undoChange': { does: 'Takes back the last change to many posts.' },
    'velog.editSeries': { does: 'Renames a series, or puts its posts in another order.' },
    'velog.comments': { does: 'Lists the comments on your posts, with the unanswered ones first.' },
    'velog.stats': { does: 'Charts the views, likes and comments of your published posts.' },
    'velog.backup': {
      does: 'Writes every post and draft into [a folder](backup.md), with its images and comments.',
      takes: 'Folder',
    },
    'velog.verifyBackup': {
      does: 'Checks a backup against its manifest and Velog, and lists [what differs](findings.md#in-a-backup).',
      takes: 'Folder',
    },
  },
};
