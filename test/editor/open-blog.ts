import { afterAll, afterEach, beforeAll } from 'vitest';
import { startFakeVelog, type FakeVelog } from '../fake-velog';
import { folderAt, scratchFolder } from '../support/files';
import { launchEditor, type Editor } from './harness';
import type { SessionOptions } from './harness/session';

/** One editor for the tests of a file, on an empty folder, with @mina's account on a fake Velog. */
export function openBlog({
  isSignedIn = true,
  files = {},
  ...options
}: SessionOptions & { isSignedIn?: boolean; files?: Record<string, string> } = {}) {
  const blog = {} as { velog: FakeVelog; editor: Editor; files: ReturnType<typeof folderAt> };
  let scratch: ReturnType<typeof scratchFolder>;

  beforeAll(async () => {
    scratch = scratchFolder();
    blog.files = folderAt(scratch.at('blog'));
    for (const [name, text] of Object.entries(files)) blog.files.write(name, text);
    blog.velog = await startFakeVelog();
    blog.velog.addUser({ username: 'mina' });
    blog.editor = await launchEditor({ velog: blog.velog, workspace: blog.files.root, ...options });
    if (isSignedIn) await blog.editor.signIn(blog.velog.token('mina'));
    blog.velog.requests.length = 0;
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await blog.editor.screenshot(`failed-${task.id}`);
    await blog.editor.press('Escape');
    await blog.editor.closeAllEditors();
    await blog.editor.clearNotifications();
    blog.velog.requests.length = 0;
  });
  afterAll(async () => {
    await blog.editor.close();
    await blog.velog.close();
    scratch.remove();
  });
  return blog;
}
