// The packaged extension's definition, as VS Code caches it and unresolved, in Copilot's real runtime.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { folderAt } from '../support/files';
import { png } from '../support/pictures';
import { TOOL_COUNTS } from '../support/tool-counts';
import { cachedDefinitions, type Launch } from './harness/cached-definition';
import { startCopilot } from './harness/copilot';
import { EXTENSION_ID } from './harness/get-vsix';
import { openBlog } from './open-blog';

const blog = openBlog({ isSignedIn: false });
let definition: Launch;
let chat: Awaited<ReturnType<typeof startCopilot>>;
afterAll(() => chat.close());

const post = (title: string, picture: string) =>
  `---\ntitle: ${title}\n---\n![](${picture})\n\n\`\`\`velog-diagram\ntitle: ${title}\nnodes: [{ title: 가 }]\n\`\`\`\n`;

async function draftsWithPictures(through: typeof chat, title: string, colour: number) {
  const { velog, files } = blog;
  files.write(`${colour}.png`, png(colour));
  files.write(`${colour}.md`, post(title, `${colour}.png`));
  const before = velog.uploads.length;
  const { id, action } = JSON.parse(await through.call('save_file', { path: `${colour}.md` }));
  expect(action).toBe('created');
  const [image, diagram] = velog.uploads.slice(before).map(({ url }) => url);
  expect(velog.posts.find((each) => each.id === id)).toMatchObject({
    ...{ title, is_temp: true, is_private: true },
    body: `![](${image})\n\n![${title}](${diagram})\n`,
  });
  expect(files.read(`${colour}.md`)).toContain(id);
}

test('the model gets every tool and the skill, in a window where no Velog command has run', async () => {
  const { editor, files, velog } = blog;
  [definition] = await cachedDefinitions(editor.page, 1);
  expect(JSON.stringify(definition)).not.toMatch(/velog-mcp-|127\.0\.0\.1/);
  const extensions = path.join(editor.profileDir, 'extensions');
  const installed = readdirSync(extensions).find((name) => name.startsWith(EXTENSION_ID))!;
  expect(JSON.stringify(definition)).not.toContain(installed);

  chat = await startCopilot(definition, files.root, path.join(extensions, installed, 'media', 'skills'));
  expect(await chat.tools()).toHaveLength(TOOL_COUNTS.byDefault);
  expect(velog.requests).toEqual([]);
  expect(JSON.parse(await chat.call('whoami'))).toMatchObject({ signed_in: false });
  await chat.use('skill', { skill: 'velog' });
  expect(JSON.stringify((await chat.turn()).messages)).toContain("Read two of the writer's own posts");
});

test('a file with an image and a diagram becomes a draft', async () => {
  await blog.editor.signIn(blog.velog.token('mina'));
  await draftsWithPictures(chat, '첫 글', 1);
});

test('a long post reaches the model whole, and so does the result beside a picture', async () => {
  const body = Array.from({ length: 900 }, (_, line) => `${line}번째 줄입니다. "따옴표"와 😀 And some English.\n`).join(
    '',
  );
  const { id } = blog.velog.addPost({ username: 'mina', title: 'Long', body });
  let read = '';
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page = JSON.parse(await chat.call('get_post', { id, offset }));
    [read, offset] = [read + page.body, page.next_offset];
  }
  expect(read).toBe(body);
  expect(await chat.call('render_cover', { title: 'T' })).toContain('"png_path"');
  expect(JSON.stringify((await chat.turn()).messages)).toContain('data:image/png;base64,');
});

test("a public post still takes the person's click in the editor", async () => {
  const { editor, velog } = blog;
  const { id } = velog.addPost({ username: 'mina', title: 'Live' });
  const result = chat.call('unpublish_post', { id });
  await (await editor.dialog()).click('Cancel');
  expect(await result).toContain('Failed (declined)');
  expect(velog.writes()).toEqual([]);
});

test('after a reload the same definition works, in the chat that was open and in a new one', async () => {
  await blog.editor.reload();
  expect(await cachedDefinitions(blog.editor.page, 1)).toEqual([definition]);
  await draftsWithPictures(chat, 'Second', 2);
  const fresh = await startCopilot(definition, blog.files.root);
  onTestFinished(fresh.close);
  await draftsWithPictures(fresh, 'Third', 3);
});

test('two windows each reach their own workspace, and a closed one says so until it is open again', async () => {
  const { editor, files } = blog;
  const theirs = folderAt(files.at('../다른 블로그'));
  theirs.write('only-there.md', 'Words');
  const other = await editor.newWindow(theirs.root);
  const otherDefinition = (await cachedDefinitions(other.page, 2)).find(({ args }) => args[1] !== definition.args[1])!;
  const otherChat = await startCopilot(otherDefinition, theirs.root);
  onTestFinished(otherChat.close);
  expect(await otherChat.call('check_file', { path: 'only-there.md' })).toContain('"can_save":true');
  expect(await chat.call('check_file', { path: 'only-there.md' })).toContain('Failed (file.missing)');

  const folder = otherDefinition.args[1];
  const modes = [folder, path.join(folder, readdirSync(folder)[0])].map((each) => statSync(each).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
  await other.page.close({ runBeforeUnload: true });
  await expect.poll(() => readdirSync(folder)).toEqual([]);
  expect(await otherChat.call('list_drafts')).toMatch(/Failed \(window.closed\).*open the folder/);
  const lateChat = await startCopilot(otherDefinition, theirs.root);
  onTestFinished(lateChat.close);
  expect(await lateChat.tools()).toMatchObject([{ description: expect.stringContaining('open the folder') }]);

  const again = await editor.newWindow(theirs.root);
  await expect.poll(lateChat.tools, { interval: 1000 }).toHaveLength(TOOL_COUNTS.byDefault);
  expect(await otherChat.call('list_drafts')).toContain('Third');
  await again.page.close();
});

test('a workspace that is not trusted gives the model a sentence', async () => {
  const { editor } = blog;
  await editor.page.bringToFront();
  await editor.setSetting('security.workspace.trust.startupPrompt', 'never');
  await editor.setSetting('security.workspace.trust.enabled', true);
  await editor.page.reload();
  await expect.poll(editor.statusBarText).toContain('Restricted Mode');
  expect(await chat.call('list_drafts')).toMatch(/Failed \(window.closed\).*Restricted Mode.*trust it/);
});
