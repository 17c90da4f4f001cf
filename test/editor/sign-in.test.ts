import { expect, test } from 'vitest';
import { DAY } from '../fake-velog/clock';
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

  expect(await editor.inputMessage()).toContain('copy it, do not click it');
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

test('an address is mailed a link, the box waits for it, and a used one can be replaced', async () => {
  const { editor, velog, files } = blog;
  const input = editor.page.locator('.quick-input-box input');
  await editor.page.bringToFront();
  await editor.runCommand('Velog: Sign In');
  await editor.fillInput('nobody@example.com');
  await expect.poll(editor.inputMessage).toContain('no account');
  expect(await input.getAttribute('type')).toBe('text');
  await editor.fillInput(velog.users[0].email);
  await expect.poll(editor.inputMessage).toContain('has mailed a link');
  await editor.page.locator('.part.editor').click({ position: { x: 300, y: 400 } });
  await editor.screenshot('sign-in-mailed');

  velog.mails[1].isUsed = true;
  await editor.fillInput(velog.mails[1].link);
  await expect.poll(editor.inputMessage).toMatch(/has been used.*press Enter/);
  await editor.screenshot('sign-in-used');
  await input.press('Enter');
  await expect.poll(editor.inputMessage).toContain('has mailed a link');
  const { link, code } = velog.mails[2];
  await input.fill(link);
  expect(await input.getAttribute('type')).toBe('password');
  await input.press('Enter');
  await editor.notification('Signed in to Velog as @mina.');
  const everything = () => allBytesIn(editor.profileDir, files.root);
  await expect.poll(() => everything().includes('auth/code/: 200')).toBe(true);
  expect(everything().includes(code)).toBe(false);
});

test('a sign-in that is about to lapse is warned of, and renewed with a click', async () => {
  const { editor, velog } = blog;
  // By Velog's clock the token is fresh, so it is not renewed at once.
  velog.advance(-27 * DAY);
  await editor.signIn(velog.token('mina'));
  velog.advance(27 * DAY);
  const warning = await editor.notification('will expire soon. Days left: 3.');
  expect(await editor.statusBarText()).toContain('days left: 3');
  await editor.screenshot('sign-in-lapsing');
  await warning.click('Stay Signed In');
  await editor.notification('has been renewed');
  expect(await editor.statusBarText()).not.toContain('days left');
});

test('a changed API leads to the check, whose report can be copied, and the trial asks first', async () => {
  const { editor, velog, files } = blog;
  const button = (name: string) => editor.lastWebview.getByRole('link', { name });
  await editor.runCommand('Velog: Check Connection');
  await button('Run a Full Trial…').waitFor();
  await editor.screenshot('connection');
  expect(velog.writes()).toEqual([]);
  await button('Run a Full Trial…').click();
  await (await editor.dialog()).click('Run the Trial');
  await expect.poll(() => velog.writes().map(({ kind }) => kind)).toEqual(['writePost', 'editPost']);
  await editor.closeAllEditors();

  velog.retire('Post.is_private');
  files.write('second.md', '# Second\n\nWords\n');
  await editor.openFile('second.md');
  await editor.runCommand('Velog: Save as Draft');
  await (await editor.notification('API has changed')).click('Check Connection');
  await button('Copy Report').click();
  await editor.notification('has been copied');
  await editor.screenshot('connection-failed');
  expect(await editor.ask('clipboard')).toContain('FAIL queries: -Post.is_private');
  await editor.setTheme('dark');
  await editor.screenshot('connection-dark');
});
