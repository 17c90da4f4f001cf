import { request } from 'node:http';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect } from 'vitest';
import { skillText } from '../../../src/agent/guidance';
import { MAX_BODY_BYTES } from '../../../src/agent/mcp-endpoint';
import { png } from '../../support/pictures';
import { TOOL_COUNTS } from '../../support/tool-counts';
import { test, type Agent } from '../../support/with-agent';

const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
const INITIALIZE = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });

/** The status of a request that is valid but for these headers. */
function statusOf({ server }: Agent, changes: Record<string, string | undefined>, body = INITIALIZE) {
  const valid = {
    authorization: `Bearer ${server.bearer}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const headers = Object.fromEntries(Object.entries({ ...valid, ...changes }).filter(([, value]) => value));
  return new Promise((resolve, reject) => {
    request(server.url, { method: 'POST', headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
}

describe('the endpoint', () => {
  test('is on loopback, and serves only its own bearer and Host, with no Origin', async ({ agent }) => {
    const { origin, port, hostname } = new URL(agent.server.url);
    expect(hostname).toBe('127.0.0.1');
    expect(await statusOf(agent, {})).toBe(200);
    for (const authorization of [undefined, 'Bearer wrong', agent.server.bearer, `Bearer ${agent.server.bearer}a`]) {
      expect(await statusOf(agent, { authorization })).toBe(401);
    }
    for (const headers of [{ host: `evil.example:${port}` }, { origin }, { origin: 'null' }]) {
      expect(await statusOf(agent, headers)).toBe(403);
    }
  });

  test('refuses an oversized or broken body and an unknown session, and carries on', async ({ agent }) => {
    const oversized = INITIALIZE.padEnd(MAX_BODY_BYTES + 1);
    expect(await statusOf(agent, {}, oversized)).toBe(413);
    expect(await statusOf(agent, { 'transfer-encoding': 'chunked' }, oversized)).toBe(413);
    expect(await statusOf(agent, {}, oversized.slice(0, -1))).toBe(200);
    expect(await statusOf(agent, {}, '{')).toBe(400);
    expect(await statusOf(agent, { 'mcp-session-id': 'unknown' })).toBe(404);
    await agent.call('whoami');
  });
});

test('a cancellation stops the work', async ({ agent, writer }) => {
  const cancel = new AbortController();
  for (const colour of [1, 2]) writer.write(`${colour}.png`, png(colour));
  writer.write('post.md', '![](1.png) ![](2.png)');
  writer.velog.before('upload', async () => {
    cancel.abort();
    await new Promise((resolve) => setTimeout(resolve, 1000));
  });
  const call = { name: 'save_file', arguments: { path: 'post.md' } };
  await expect(agent.client.callTool(call, undefined, { signal: cancel.signal })).rejects.toThrow();
  await expect.poll(() => writer.log, { timeout: 30_000 }).toContain('Tool "save_file": cancelled');
  expect(writer.takeRequests()).toEqual(['query', 'upload']);
});

test('a changed setting changes the list, and is obeyed by a client that has the old one', async ({ agent }) => {
  let changes = 0;
  agent.client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
    changes++;
  });
  const names = async () => (await agent.client.listTools()).tools.map(({ name }) => name);
  expect(await names()).toHaveLength(TOOL_COUNTS.byDefault);
  await expect
    .poll(() => agent.set({ allowProfile: true }).then(() => changes), { timeout: 30_000 })
    .toBeGreaterThan(0);
  expect(await names()).toHaveLength(TOOL_COUNTS.withProfile);
  await agent.set({ disabledTools: ['mcp_velog_update_about', 'velog_whoami'] });
  expect(await names()).toHaveLength(TOOL_COUNTS.withProfile - 2);
  await agent.refused('tool.withheld', 'update_about', { about: '' });
  await agent.set({ readOnly: true, disabledTools: [] });
  expect((await agent.client.listTools()).tools.map((tool) => tool.annotations?.readOnlyHint)).toEqual(
    Array(TOOL_COUNTS.readOnly).fill(true),
  );
  await agent.refused('tool.withheld', 'create_draft', { title: 'A', body: 'B' });
});

test('every tool names a misspelt argument', async ({ agent }) => {
  await agent.set({ allowProfile: true });
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['save_file', 'update_profile']));
  for (const { name } of tools) {
    expect(await agent.refused('arguments', name, { titel: 'A' })).toContain('"titel"');
  }
});

test('null is an argument left out, unless it could mean to clear a field', async ({ agent, writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'A', is_temp: true });
  await agent.call('list_posts', { username: null, cursor: null, limit: null });
  expect(await agent.refused('arguments', 'update_draft', { id, title: null, series_id: null })).toContain(
    'to clear it',
  );
});

test('the instructions and prompts name only tools that exist', async ({ agent }) => {
  const { client } = agent;
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['draft_post', 'review_post', 'blog_report']);
  const texts = await Promise.all(prompts.map(({ name }) => client.getPrompt({ name })));
  const named = JSON.stringify([client.getInstructions(), texts, skillText()]).match(
    /\b(?!velog_|next_)[a-z]+_[a-z]+\b/g,
  );
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(expect.arrayContaining(named!));
  expect(JSON.stringify(await client.getPrompt({ name: 'draft_post', arguments: { topic: 'HTTP/2' } }))).toContain(
    'HTTP/2',
  );
});
