import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished } from 'vitest';
import { messagesIn } from '../../../src/agent/relay/connection';
import { Relay } from '../../../src/agent/relay/relay';
import { removeStaleAddresses, writeAddress } from '../../../src/agent/window-address';
import { png } from '../../support/pictures';
import { TOOL_COUNTS } from '../../support/tool-counts';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

async function relayed(writer: Writer, waitForWindowMs = 50) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const write = (message: object) => void far.send(JSON.parse(JSON.stringify(message)));
  const relay = new Relay(writer.scratch.at('windows'), write, { waitForWindowMs, lookEveryMs: 10, probeEveryMs: 100 });
  far.onmessage = (message) => void relay.receive(message);
  onTestFinished(() => relay.close());
  const client = new Client({ name: 'test', version: '0' });
  const seen = { changes: 0 };
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
    seen.changes++;
  });
  await client.connect(near);
  const call = async (name: string, args = {}, options = {}) =>
    ((await client.callTool({ name, arguments: args }, undefined, options)).content as { text: string }[])[0].text;
  return { relay, client, seen, call };
}

const announce = (writer: Writer, server: { port: number; bearer: string }) =>
  writeAddress(writer.scratch.at('windows'), server);

test('it passes on results, progress, prompts and a change of tools', async ({ agent, writer }) => {
  await announce(writer, agent.server);
  const { client, seen, call } = await relayed(writer);
  expect(client.getInstructions()).toContain('save_file');
  expect((await client.listPrompts()).prompts).toHaveLength(3);
  const progress: unknown[] = [];
  const onprogress = ({ message }: { message: string }) => progress.push(message);
  const body = '줄\u2028바꿈\n'.repeat(40_000);
  expect(await call('create_draft', { title: '글\u2028', body }, { onprogress })).toContain('"created"');
  expect(writer.velog.posts).toMatchObject([{ body }]);
  expect(progress).toContain('Saving…');
  expect(await call('create_draft', { title: 'A', body: 'a'.repeat(5e6) })).toMatch(/^Failed.*over 4 MiB/);
  await agent.set({ readOnly: true });
  await expect.poll(() => seen.changes).toBe(1);
});

test('with no window it starts all the same, says what to do, and finds one that comes', async ({ agent, writer }) => {
  const { client, seen, call } = await relayed(writer);
  expect((await client.listTools()).tools).toMatchObject([{ description: expect.stringContaining('open the folder') }]);
  expect(await call('save_file')).toMatch(/^Failed \(window.closed\).*Restricted Mode.*Nothing was sent/);
  await announce(writer, agent.server);
  await expect.poll(() => seen.changes).toBe(1);
  expect((await client.listTools()).tools).toHaveLength(TOOL_COUNTS.byDefault);
});

test('a call waits for a window that is reloading', async ({ agent, writer }) => {
  const first = await agent.startServer();
  await announce(writer, first);
  const { call } = await relayed(writer, 30_000);
  await first.close();
  const result = call('whoami');
  setTimeout(() => void announce(writer, agent.server), 100);
  expect(await result).toContain('"mina"');
});

test('a call that the window did not finish is reported, and never repeated', async ({ agent, writer }) => {
  const first = await agent.startServer();
  await announce(writer, first);
  const { call } = await relayed(writer);
  writer.velog.before('writePost', async () => {
    await announce(writer, agent.server);
    await first.close();
  });
  expect(await call('create_draft', { title: 'A', body: 'B' })).toMatch(/^Failed \(window.interrupted\).*list_drafts/);
  await expect.poll(() => call('list_drafts')).toContain('"A"');
  expect(writer.velog.posts).toHaveLength(1);
  await expect.poll(() => writer.log.join()).toContain('Tool create_draft: done');
});

test.for(['cancels', 'ends'])('the work stops when the client %s', async (how, { agent, writer }) => {
  await announce(writer, agent.server);
  const { call, relay } = await relayed(writer);
  const cancel = new AbortController();
  for (const colour of [1, 2]) writer.write(`${colour}.png`, png(colour));
  writer.write('post.md', '![](1.png) ![](2.png)');
  writer.velog.before('upload', async () => {
    if (how === 'ends') await relay.close();
    else cancel.abort();
    await new Promise((resolve) => setTimeout(resolve, 1000));
  });
  await call('save_file', { path: 'post.md' }, { signal: cancel.signal }).catch(() => undefined);
  await expect.poll(() => writer.log, { timeout: 30_000 }).toContain('Tool "save_file": cancelled');
  expect(writer.takeRequests()).toEqual(['query', 'upload']);
});

test("a program that has taken a dead window's port is told nothing, and not believed", async ({ writer }) => {
  const heard: string[] = [];
  const squatter = createServer((request, response) => {
    heard.push(`${request.method} ${JSON.stringify(request.headers)}`);
    response.end('0'.repeat(64));
  });
  await once(squatter.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void squatter.close());
  await announce(writer, { port: (squatter.address() as AddressInfo).port, bearer: 'velog-mcp-dead' });
  const { call } = await relayed(writer);
  expect(await call('create_draft', { title: 'Private', body: 'Words' })).toContain('window.closed');
  expect(heard.length).toBeGreaterThan(0);
  expect(heard.filter((line) => !line.startsWith('GET') || line.includes('velog-mcp'))).toEqual([]);
});

test('the address of a window that was killed is removed, and that of a live one is kept', async ({
  agent,
  writer,
}) => {
  writer.scratch.write(`windows/${spawnSync(process.execPath, ['--version']).pid}.json`, '{');
  await announce(writer, agent.server);
  expect(await (await relayed(writer)).call('whoami')).toContain('"mina"');
  await removeStaleAddresses(writer.scratch.at('windows'));
  expect(readdirSync(writer.scratch.at('windows'))).toEqual([`${process.pid}.json`]);
});

test('the tools come back when a window that had stopped answering answers again', async ({ agent, writer }) => {
  await announce(writer, agent.server);
  const { client, seen } = await relayed(writer);
  agent.window.ping = () => Promise.reject(new Error('frozen'));
  expect((await client.listTools()).tools).toHaveLength(1);
  agent.window.ping = () => Promise.resolve();
  await expect.poll(() => seen.changes).toBe(1);
});

test('a call ends when its window stops answering, though its host lives on', async ({ agent, writer }) => {
  await announce(writer, agent.server);
  const { call } = await relayed(writer);
  agent.answers.push(() => {
    agent.window.ping = () => Promise.reject(new Error('crashed'));
    return new Promise(() => undefined);
  });
  expect(await call('create_series', { name: 'S' })).toContain('window.interrupted');
});

test("one chat is never given another's result", async ({ agent, writer }) => {
  await announce(writer, agent.server);
  const [{ call }, stop] = [await relayed(writer), new AbortController()];
  writer.velog.before('writePost', () => (stop.abort(), new Promise((resolve) => setTimeout(resolve, 500))));
  await expect(call('create_draft', { title: 'A', body: 'B' }, { signal: stop.signal })).rejects.toThrow();
  await expect.poll(() => writer.log.join(), { timeout: 30_000 }).toContain('Tool create_draft: done');
  await agent.call('create_draft', { title: 'A', body: 'B' });
  expect(writer.velog.posts).toHaveLength(2);
});

test('an answer that is read before its stream ends leaves no error behind', async () => {
  const response = new PassThrough();
  response.write('data: {"id":1}\n');
  for await (const message of messagesIn(response as unknown as IncomingMessage)) if (message.id === 1) break;
  expect(() => response.on('error', () => undefined).emit('error', new Error('aborted'))).not.toThrow();
});
