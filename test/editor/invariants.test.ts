import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json';
import { DAY } from '../fake-velog/clock';
import { allBytesIn } from '../support/files';
import { png } from '../support/pictures';
import tools from '../unit/agent/tools.snapshot.json';
import allowedPackages from './allowed-packages.json';
import { startApprovedTools } from './harness/approve-tools';
import { EXTENSION_ID } from './harness/get-vsix';
import { waitFor } from './harness/wait';
import { openBlog } from './open-blog';

const MUTATIONS = [
  ...['createSeries', 'editPost', 'editSeries', 'updateAbout', 'updateProfile', 'updateSocialInfo', 'updateThumbnail'],
  ...['updateVelogTitle', 'writePost'],
];

const blog = openBlog({
  isSignedIn: false,
  settings: { 'velog.agent.allowPublic': true, 'velog.agent.allowProfile': true },
});

/** A file of the extension as it is installed. */
function shipped(file: string) {
  const extensions = path.join(blog.editor.profileDir, 'extensions');
  const folder = readdirSync(extensions).find((name) => name.startsWith(EXTENSION_ID))!;
  return readFileSync(path.join(extensions, folder, 'dist', file), 'utf8');
}

beforeAll(async () => {
  await blog.editor.ask('watchHost');
  await blog.editor.signIn(blog.velog.token('mina'));
  await startApprovedTools(blog.editor);
});

test('the bundle holds exactly these mutations and packages, and loads no other module', () => {
  const code = shipped('extension.js') + shipped('commands.js');
  const inBundle = Array.from(code.matchAll(/["'`]\s*mutation[\s({][^{]*\{\s*(\w+)/g), ([, field]) => field);
  expect(inBundle.sort()).toEqual(MUTATIONS);
  const allowed = Object.entries(allowedPackages).flatMap(([licence, names]) => names.map((name) => [name, licence]));
  const noticed = shipped('THIRD-PARTY-NOTICES.txt').matchAll(/^=== (\S+) \S+ \((.*)\) ===$/gm);
  expect(Object.fromEntries(Array.from(noticed, ([, ...pair]) => pair))).toEqual(Object.fromEntries(allowed));
  const modules = new Set(Array.from(code.matchAll(/\brequire\("(?:node:)?([\w.]+)/g), ([, name]) => name));
  expect([...modules].sort().join(' ')).toBe(
    '. assert buffer constants crypto events fs http http2 os path process stream timers url util vscode worker_threads zlib',
  );
});

test('VS Code is given the tools of the snapshot, and none has a switch that skips a guard', async () => {
  expect((await blog.editor.toolNames()).sort()).toEqual(tools.map(({ name }) => name).sort());
  const switches = new Set<string>();
  for (const { name, inputSchema } of tools) {
    const schema = await blog.editor.toolSchema(name);
    expect(schema, name).toEqual({ ...inputSchema, additionalProperties: false });
    for (const [key, { type }] of Object.entries(schema.properties)) {
      expect(key).not.toMatch(/force|confirm|skip|overwrite|allow|unsafe|token|host|endpoint/);
      if (type === 'boolean') switches.add(key);
    }
  }
  expect([...switches].sort()).toEqual(['is_private', 'legend', 'publish', 'refresh', 'unanswered', 'upload']);
});

test("each page's policy is the one in docs/reference/security.md", async () => {
  const { editor, files } = blog;
  const doc = readFileSync('docs/reference/security.md', 'utf8');
  const documented = (...rows: string[]) =>
    rows.map((row) => new RegExp(`^\\| ${row}.*?\`(.*)\``, 'm').exec(doc)![1]).join('; ');
  const policyOf = async (open: () => Promise<unknown>) => {
    await editor.closeAllEditors();
    await open();
    const policy = await editor.webview.locator('meta[http-equiv]').getAttribute('content');
    return policy!.replace(/nonce-[^']+/, 'nonce-…');
  };
  files.write('page.md', 'Words');
  const command = (name: string) => () => editor.ask('run', { command: `velog.${name}`, file: files.at('page.md') });
  expect(await policyOf(() => editor.invokeTool('render_cover', { title: 'T' }))).toBe(documented('Drawing'));
  expect(await policyOf(() => editor.invokeTool('render_mermaid', { source: 'pie' }))).toBe(
    documented('Drawing', 'Mermaid'),
  );
  expect(await policyOf(command('stats'))).toBe(documented('Drawing'));
  expect(await policyOf(command('preview'))).toBe(documented('Drawing', 'The preview'));
  for (const name of ['showPermissions', 'showCookie', 'checkConnection', 'comments', 'checkBlog'])
    expect(await policyOf(command(name))).toBe(documented('Agent permissions'));
});

/** Agrees to each dialog, and leaves each list, until some work has ended. */
async function attend(isDone: () => Promise<boolean> | boolean) {
  const { editor } = blog;
  await waitFor('the work to end', async () => {
    if (await editor.page.locator('.monaco-dialog-box').isVisible()) {
      const dialog = await editor.dialog();
      await dialog.click(
        dialog.buttons.find((name) => /^(Apply|Undo|Publish|Update|Unpublish|Upload|Create Series)$/.test(name)) ??
          'Cancel',
      );
    } else if (await editor.page.locator('.quick-input-widget').isVisible()) await editor.press('Escape');
    return isDone();
  });
}

test(
  'a tour of every tool and command reaches three hosts, leaks no token, and runs nothing',
  { timeout: 400_000 },
  async () => {
    const { editor, velog, files } = blog;
    const results: string[] = [];
    const toured = new Set<string>();
    async function tool(name: string, input = {}) {
      toured.add(name);
      const count = results.length;
      // Velog renews a token that is eight days old, so these calls go through many.
      velog.advance(8 * DAY);
      void editor.invokeTool(name, input).then((text) => results.push(text));
      await attend(() => results.length > count);
      return results.at(-1)!;
    }
    async function command(name: string, file?: string) {
      await editor.openFile('post.md');
      let isDone = false;
      void editor.ask('run', { command: name, file: file && files.at(file) }).then(() => (isDone = true));
      await attend(() => isDone);
      results.push(...(await editor.page.locator('.notification-list-item-message').allTextContents()));
      await editor.clearNotifications();
    }

    files.write('a.png', png());
    files.write('b.png', png(1));
    files.write('post.md', '---\ntitle: Tour\nseries: Tours\n---\n![](a.png)\n\n```mermaid\npie\n"a": 1\n```\n');
    const series = velog.addSeries({ username: 'mina', name: 'Olds' });
    const old = velog.addPost({
      username: 'mina',
      title: 'Old',
      series_id: series.id,
      body: `![](${velog.addImage(png(2))}) ![](https://other.invalid/a.png)`,
    });
    const { id } = JSON.parse(await tool('create_draft', { title: 'Draft', body: 'Words' }));
    velog.addComment({ on: old, username: 'joon', text: 'Hello' });
    const { plan_id } = JSON.parse(await tool('plan_changes', { replace: { from: 'other', to: 'another' } }));
    const inputs = {
      ...{ grep_posts: { text: 'Words' }, get_series: { id: series.id }, set_series: { id: series.id, name: 'Older' } },
      ...{ apply_plan: { plan_id }, undo_plan: { plan_id } },
      ...{
        get_post: { id },
        search_posts: { keyword: 'Old' },
        save_file: { path: 'post.md' },
        check_file: { path: 'post.md' },
      },
      ...{ pull_post: { id }, upload_image: { path: 'b.png' }, render_cover: { title: 'T', upload: true } },
      ...{ render_diagram: { title: 'T', nodes: [{ title: 'A' }] }, render_mermaid: { source: 'pie\n"a": 1' } },
      ...{
        update_draft: { id, body: 'More' },
        edit_post: { id, edits: [{ old: 'More', new: 'Most' }] },
        publish_post: { title: 'New', body: 'Words' },
        create_series: { name: 'S' },
      },
      ...{ publish_draft: { id, is_private: false }, update_post: { id, body: 'Fixed' }, unpublish_post: { id } },
      ...{ export_posts: { out_dir: 'backup' }, verify_backup: { dir: 'backup' }, update_profile: { short_bio: 'Hi' } },
      ...{
        update_about: { about: 'Hi' },
        update_blog_title: { title: 'Log' },
        update_social_links: { github: 'mina' },
      },
      update_profile_image: { url: velog.uploads[0].url },
    };
    for (const { name } of tools.filter((each) => !toured.has(each.name)))
      expect(await tool(name, inputs[name]), name).not.toMatch(/^Failed/);

    for (const fault of ['redirect', '500', 'html', 'lost-reply'] as const) {
      for (const [kind, name, input] of [
        ['query', 'list_drafts', {}],
        ['editPost', 'update_draft', { id, body: fault }],
        ['cdn', 'export_posts', { out_dir: `after-${fault}` }],
      ] as const) {
        velog.fail(kind, fault);
        await tool(name, input);
      }
    }
    expect(results.filter((text) => text.startsWith('Failed')).length).toBeGreaterThan(1);
    velog.advance(31 * DAY);
    expect(await tool('list_drafts')).toMatch(/^Failed \(velog.expired/);
    await editor.signIn(velog.token('mina'));
    await editor.notification('Signed in');

    const targets = { 'velog.uploadImage': 'b.png', 'velog.backup': 'backup', 'velog.verifyBackup': 'backup' };
    const commands = manifest.contributes.commands
      .map((each) => each.command)
      .filter((name) => name !== 'velog.signOut');
    for (const name of [...commands, 'velog.signOut']) await command(name, targets[name]);

    const { requests } = velog;
    expect([...new Set(requests.map(({ host }) => host))].sort()).toEqual([
      'v2.velog.io',
      'v3.velog.io',
      'velog.velcdn.com',
    ]);
    expect(velog.refusedHosts).toEqual([]);
    expect(requests.filter(({ kind, headers }) => kind === 'cdn' && (headers.cookie ?? headers.authorization))).toEqual(
      [],
    );
    expect([...new Set(velog.writes().map(({ kind }) => kind))].sort()).toEqual([...MUTATIONS, 'upload'].sort());

    const tokens = new Set(requests.flatMap(({ headers }) => headers.cookie?.match(/eyJ[^;]+/g) ?? []));
    expect(tokens.size).toBeGreaterThan(20);
    const everything = allBytesIn(editor.profileDir, files.root) + results.join() + (await editor.browserStorage());
    expect(everything.includes('Tool update_about: done')).toBe(true);
    expect([...tokens].filter((token) => everything.includes(token.split('.')[2]))).toEqual([]);

    expect(everything.match(/eyJ[\w-]+\.eyJ[\w-]+/g)).toBeNull();

    await editor.ask('misbehave');
    const escapes = await editor.ask<string[]>('escapes');
    const kindsBy = (who: RegExp) =>
      new Set(escapes.filter((each) => who.test(each)).map((each) => each.split(' ')[0]));
    expect(kindsBy(/^code \S*companion|^process .*misbehave/)).toEqual(new Set(['code', 'process']));
    expect(escapes.filter((each) => each.includes(EXTENSION_ID))).toEqual([]);
  },
);
