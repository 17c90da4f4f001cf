import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startComputer } from '../cli/harness/computer';
import { DIAGRAMS, post } from '../cli/harness/open-computer';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const blog = openBlog();

test('the editor and the command line take turns on one post, with one history and no second upload', async () => {
  const { editor, files, velog } = blog;
  const env = { VELOG_REFRESH_TOKEN: velog.token('mina'), VELOG_STATE_DIR: path.join(editor.profileDir, 'state') };
  const pc = await startComputer(velog, env);
  onTestFinished(pc.remove);
  const terminal = async (...args: string[]) => {
    const result = await pc.json(args, { cwd: files.root });
    expect(result).toMatchObject({ code: 0 });
    return result;
  };
  const inEditor = async (command: string, answer: string) => {
    await editor.clearNotifications();
    await editor.openFile('a.md');
    await editor.runCommand(`Velog: ${command}`);
    await editor.notification(answer);
  };

  files.write('a.png', png(1));
  files.write('a.md', post('Turns', `First %%note%%\n\n![](a.png)\n\n${DIAGRAMS}\n\nEnd`));
  await inEditor('Save as Draft', 'Saved the draft');
  const [stored] = velog.posts;
  expect((await terminal('status')).files).toMatchObject([{ state: 'in-sync' }]);

  files.edit('a.md', 'First', 'Second');
  files.edit('a.md', 'End', '```mermaid\nflowchart LR\n  가 --> 나\n```\n\nEnd');
  await terminal('save', 'a.md');
  expect(velog.uploads).toHaveLength(4);

  // Only the shared record of that save lets the editor merge without a question.
  stored.body = stored.body.replace('End', 'Web end');
  files.edit('a.md', 'Second', 'Third');
  await inEditor('Pull', 'Pulled the changes');
  expect(files.read('a.md')).toMatch(/Third %%note%%[^]*가 --> 나[^]*Web end/);
  await inEditor('Save as Draft', 'Saved the draft');

  stored.body = stored.body.replace('Web end', 'Last end');
  await terminal('pull', 'a.md');
  expect(files.read('a.md')).toContain('Last end');

  const { versions } = await terminal('restore', 'a.md', '--list');
  await editor.runCommand('Velog: Restore Earlier Version…');
  const rows = editor.page.locator('.quick-input-list .monaco-list-row');
  await expect.poll(() => rows.count()).toBe(versions.length);
  expect(versions.map(({ origin }) => origin)).toEqual(['copy', 'velog', 'copy', 'file']);
  await rows.last().click();
  await editor.notification('The file is now the version');
  expect(files.read('a.md')).toContain('First');

  await terminal('restore', 'a.md', '--to', '1');
  expect(files.read('a.md')).toMatch(/Third %%note%%[^]*Last end/);
  expect([velog.posts.length, velog.uploads.length]).toEqual([1, 4]);
});
