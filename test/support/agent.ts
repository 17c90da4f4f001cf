import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { AgentHost } from '../../src/agent/host';
import { AgentServer } from '../../src/agent/http-server';
import { McpEndpoint } from '../../src/agent/mcp-endpoint';
import type { Answer, Writer } from './writer';

/** The real MCP server over HTTP, with the SDK's client in a model's place. */
export async function startAgent(writer: Writer, times?: AgentHost['times']) {
  const { settings } = writer;
  const answers: Answer[] = [];
  const person = writer.caller({ answers });
  const shown = { work: [] as { progress: string; cancel: () => void }[], warnings: [] as string[] };
  const host: AgentHost = {
    showWork(_, cancel) {
      const work = { progress: '', cancel };
      shown.work.push(work);
      return { report: (text) => (work.progress = text), end: () => shown.work.splice(shown.work.indexOf(work), 1) };
    },
    warn: (text) => shown.warnings.push(text),
    times,
    ...person,
    get blog() {
      return writer.blog;
    },
    version: '0.0.0',
    log: (line) => writer.log.push(line),
  };
  const window = { ping: () => Promise.resolve() };
  const start = () =>
    AgentServer.start({
      loadEndpoint: (bearer) => Promise.resolve(new McpEndpoint(host, bearer)),
      ping: () => window.ping(),
    });
  const server = await start();
  const client = new Client({ name: 'test', version: '0.0.0' });
  const requestInit = { headers: { authorization: `Bearer ${server.bearer}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }));

  async function send(name: string, args: object, clicks: Answer[] = []) {
    answers.push(...clicks);
    const result = await client.callTool({ name, arguments: { ...args } });
    if (clicks.length > 0 && answers.length > 0) throw new Error(`${answers.length} expected dialogs were not shown.`);
    return { ...result, text: (result.content as { text: string }[])[0].text };
  }

  return {
    ...{ server, client, answers, send, shown, window },
    /** Another window on the same blog. */
    startServer: start,
    set: async (changes: object) => (Object.assign(settings, changes), (await server.endpoint())!.permissionsChanged()),
    close: async () => {
      await client.close();
      await server.close();
    },
  };
}
