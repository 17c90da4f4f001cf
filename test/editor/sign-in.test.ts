import { expect, test } from 'vitest';
import { allBytesIn } from '../support/files';
import { openBlog } from './open-blog';

const blog = openBlog({ isSignedIn: false });

test('saving while signed out offers Sign In, which checks the token and then saves', async () => {
  const { editor, velog, files } = blog;
  files.write('first.md', '# First\n\nWords\n');
  await editor.openFile('first.md');
  await expect.poll(editor.statusBarText).toContain('Sign in to Velog');
  await editor.runCommand('Velog: Save as Draft');
  await (await editor.notification('not signed in')).click('Sign In');

  expect(await editor.inputMessage()).toContain('refresh_token');
  expect(await editor.page.locator('.quick-input-box input').getAttribute('type')).toBe('password');
  await editor.screenshot('sign-in');
  await editor.fillInput(velog.token('mina', 'refresh', -1000));
  await expect.poll(editor.inputMessage).toContain('did not accept');
  await editor.fillInput(`Cookie: _ga=1; refresh_token=${velog.token('mina')}; theme=dark`);

  await editor.notification('Saved the draft "First"');
  expect(await editor.statusBarText()).toContain('@mina');
});

test('the sign-in survives a reload, and its tokens are in no file or log', async () => {
  const { editor, velog, files } = blog;
  await editor.reload();
  await expect.poll(editor.statusBarText).toContain('@mina');
  expect(velog.requests).toEqual([]);
  await editor.openFile('first.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('already up to date');

  const everything = () => allBytesIn(editor.profileDir, files.root);
  await expect.poll(() => everything().includes('WritePost POST https://v3.velog.io/graphql: 200')).toBe(true);
  const [token] = /eyJ[^;]+/.exec(velog.requests[0].headers.cookie!)!;
  expect(everything().includes(token)).toBe(false);
});

test('an expired sign-in says so, and offers to sign in again', async () => {
  const { editor, velog } = blog;
  velog.revokeTokens('mina');
  await editor.openFile('first.md');
  await editor.runCommand('Velog: Save as Draft');
  const expired = await editor.notification('has expired');
  expect(await editor.statusBarText()).toContain('expired');
  await editor.screenshot('expired');
  await expired.click('Sign In');
  await editor.fillInput(velog.token('mina'));
  await editor.notification('already up to date');
  expect(await editor.statusBarText()).not.toContain('expired');
});

// In a browser, VS Code reads its secrets once for each page. On the desktop it raises an event: see account.test.ts.
test('another window has the sign-in, and loses it after Sign Out', async () => {
  const { editor } = blog;
  const other = await editor.newWindow();
  await expect.poll(other.statusBarText).toContain('@mina');
  await editor.page.bringToFront();
  await editor.runCommand('Velog: Sign Out');
  await expect.poll(editor.statusBarText).not.toContain('@mina');
  await other.page.bringToFront();
  await other.reload();
  await other.openFile('first.md');
  await other.runCommand('Velog: Save as Draft');
  await other.notification('not signed in');
  await other.page.close();
});
