import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listingOf, offeredTools } from '../../src/agent/registry';
import { permissionsFrom } from '../../src/agent/permissions';
import { startCopilot } from '../editor/harness/copilot';
import { png } from '../support/pictures';
import { TOOL_COUNTS } from '../support/tool-counts';
import { DIAGRAMS, openComputer, post } from './harness/open-computer';

const pc = openComputer();

interface Setup {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Without it, the client has no elicitation. */
  answer?: (message: string) => ElicitResult;
}

async function connect(args: string[] = [], { env, cwd = pc.files.root, answer }: Setup = {}) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: answer ? { elicitation: {} } : {} });
  const asked: string[] = [];
  if (answer)
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => (asked.push(params.message), answer(params.message)));
  const launch = { command: process.execPath, args: [process.env.VELOG_CLI!, 'mcp', ...args], cwd };
  await client.connect(new StdioClientTransport({ ...launch, env: { ...pc.env, ...env } as Record<string, string> }));
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: input });
    return {
      ...(structuredContent as Record<string, unknown>),
      text: (content as { text: string }[])[0].text,
    } as Record<string, string>;
  };
  return { call, asked, tools: async () => (await client.listTools()).tools };
}

const accept = (answer: string) => () => ({ action: 'accept' as const, content: { answer } });
const draft = () =>
  pc.velog.addPost({ username: 'mina', title: 'Draft', body: 'Words', is_temp: true, is_private: true });

test("it lists the editor's tools, without a request", async () => {
  const permissions = permissionsFrom(() => undefined);
  expect(await (await connect()).tools()).toEqual(
    offeredTools(permissions).map((tool) => listingOf(tool, permissions)),
  );
  expect(pc.velog.requests).toEqual([]);
});

test('nothing but protocol is on stdout, and it ends when its client does', async () => {
  pc.files.write('a.md', post('A', DIAGRAMS));
  const { child, seen, ended } = pc.launch([], ['mcp', '--verbose', '--json'], { env: { GITHUB_ACTIONS: 'true' } });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } },
  });
  child.stdin.write('not JSON\n');
  send({
    id: 2,
    method: 'tools/call',
    params: { name: 'render_mermaid', arguments: { source: 'flowchart LR\n A --> ' } },
  });
  send({ id: 3, method: 'tools/call', params: { name: 'save_file', arguments: { path: 'a.md' } } });
  await expect.poll(() => seen.stdout, { timeout: 40_000 }).toContain('"id":3');
  child.stdin.end();
  const { code, stdout, stderr } = await ended;
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2, 3]);
  expect([code, pc.velog.uploads.length, stderr]).toEqual([0, 2, expect.stringContaining('Tool save_file: done')]);
});

test("the options and velog-mcp's variables decide which tools there are", async () => {
  const names = async (...setup: Parameters<typeof connect>) => {
    const listed = JSON.stringify(await (await connect(...setup)).tools());
    expect(listed).toContain('"name":"list_drafts"');
    return listed;
  };
  expect(await names([], { env: { VELOG_ALLOW_PUBLIC: '0' } })).not.toMatch(/"is_private"|"update_profile"/);
  expect(await names([], { env: { VELOG_ALLOW_PUBLIC: '1', VELOG_ALLOW_PROFILE: '1' } })).toMatch(
    /"is_private"[^]*"update_profile"/,
  );
  expect(await names(['--read-only', '--allow-profile'])).not.toMatch(/"name":"(save_file|update_profile)"/);
  expect(await names(['--disable-tool', 'velog_get_post', '--disable-tool', 'save_file'])).not.toMatch(
    /"name":"(get_post|save_file)"/,
  );
  for (const args of [
    ['--disable-tool', 'publsh_post'],
    ['--folder', '${workspaceFolder}'],
  ])
    expect(await pc.run(['mcp', ...args])).toMatchObject({ code: 2, stdout: '' });
});

test('with no token it reads public posts, and says how to sign in', async () => {
  const { id } = pc.velog.addPost({ username: 'mina', title: 'Public', body: 'Words' });
  const { call } = await connect([], { env: { VELOG_REFRESH_TOKEN: '' } });
  expect(await call('get_post', { id })).toMatchObject({ title: 'Public' });
  expect((await call('create_draft', { title: 'A', body: 'B' })).text).toContain('"velog-writer login"');
});

describe('the workspace', () => {
  test('is the working directory, and nothing outside it', async () => {
    pc.home.write('secret.md', post('Secret'));
    expect((await (await connect()).call('save_file', { path: '../secret.md' })).text).toMatch(/agent\.path.*--folder/);
    expect(pc.velog.writes()).toEqual([]);
  });

  test.for(['home', 'above home', 'root', 'an empty --folder'])('is none by accident: %s', async (place) => {
    pc.files.write('a.md', post('A'));
    const cwd = { home: pc.home.root, 'above home': pc.home.at('..'), root: '/' }[place];
    const { call } = await connect(cwd ? [] : ['--folder', ''], { cwd });
    expect((await call('save_file', { path: pc.files.at('a.md') })).text).toContain('Add --folder');
    expect(pc.velog.writes()).toEqual([]);
  });

  test('is the folders given', async () => {
    pc.home.write('notes/a.md', post('A'));
    pc.files.write('b.md', post('B'));
    const { call } = await connect(['--folder', '~/notes']);
    expect(await call('save_file', { path: 'a.md' })).toMatchObject({ action: 'created' });
    expect((await call('save_file', { path: pc.files.at('b.md') })).text).toContain('agent.path');
  });
});

describe('going public', () => {
  test('is refused without its switch, and nobody is asked', async () => {
    const { call, asked } = await connect([], { answer: accept('publish') });
    expect((await call('publish_draft', { id: draft().id, is_private: false })).text).toContain('--allow-public');
    expect([asked, pc.velog.writes()]).toEqual([[], []]);
  });

  test('is an elicitation with the facts', async () => {
    const { call, asked } = await connect(['--allow-public'], { answer: accept('publish') });
    expect(await call('publish_draft', { id: draft().id, is_private: false })).toMatchObject({ visibility: 'public' });
    expect(asked).toEqual([expect.stringMatching(/Publish "Draft"\?[^]*velog\.io\/@mina[^]*An agent/)]);
  });

  test.for([
    ['has no elicitation', undefined],
    ['cancels', () => ({ action: 'cancel' as const })],
    ['cancels with an answer filled in', () => ({ action: 'cancel' as const, content: { answer: 'publish' } })],
    ['accepts with no answer', () => ({ action: 'accept' as const, content: {} })],
    ['fails', () => expect.fail('No form')],
  ] as const)('sends nothing if the client %s, and names a command that does it', async ([, answer]) => {
    const { id } = draft();
    const { text } = await (
      await connect(['--allow-public'], { answer })
    ).call('publish_draft', { id, is_private: false });
    expect([text, pc.velog.writes()]).toEqual([
      expect.stringMatching(/^Failed \(needs-person\).*Nothing was sent/),
      [],
    ]);
    const command = /velog-writer (.*)$/.exec(text)![1].split(' ');
    expect((await pc.json([...command, '--yes'])).files).toMatchObject([{ post: { id, visibility: 'public' } }]);
  });

  test('a refusal is told as one', async () => {
    const { call } = await connect(['--allow-public'], { answer: () => ({ action: 'decline' }) });
    expect((await call('publish_draft', { id: draft().id, is_private: false })).text).toContain('The person declined');
    expect(pc.velog.writes()).toEqual([]);
  });

  test("a file's update names the file in full, and Compare shows the difference", async () => {
    pc.files.write('a.md', post('A'));
    await pc.run(['publish', 'a.md', '--yes']);
    pc.files.edit('a.md', 'Words', 'More');
    pc.velog.requests.length = 0;
    expect((await (await connect(['--allow-public'])).call('save_file', { path: 'a.md' })).text).toContain(
      `velog-writer save ${pc.files.at('a.md')}`,
    );
    const { call, asked } = await connect(['--allow-public'], { answer: accept('compare') });
    await call('save_file', { path: 'a.md' });
    expect([asked[1], pc.velog.writes()]).toEqual([expect.stringContaining('-Words.\n+More.'), []]);
  });
});

test("Copilot's runtime drafts a post with pictures, and cannot publish by itself", async () => {
  pc.files.write('a.png', png(1));
  pc.files.write('a.md', post('첫 글', `![](a.png)\n\n${DIAGRAMS}`));
  const args = [process.env.VELOG_CLI!, 'mcp', '--allow-public', '--folder', pc.files.root];
  const env = Object.fromEntries(Object.entries(pc.env).filter(([, value]) => value)) as Record<string, string>;
  const chat = await startCopilot({ command: process.execPath, args, env }, pc.files.root);
  onTestFinished(chat.close);
  expect(await chat.tools()).toHaveLength(TOOL_COUNTS.byDefault);
  const { id, action } = JSON.parse(await chat.call('save_file', { path: 'a.md' }));
  expect([action, pc.velog.uploads.length]).toEqual(['created', 3]);
  expect(await chat.call('publish_draft', { id, is_private: false })).toContain(`velog-writer publish --id ${id}`);
  expect(pc.velog.posts).toMatchObject([{ is_temp: true }]);
});
