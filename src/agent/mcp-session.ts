import { setMaxListeners } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as protocol from '@modelcontextprotocol/sdk/types.js';
import { INSTRUCTIONS, PROMPTS } from './guidance';
import type { AgentHost } from './host';
import { listingOf, offeredTools } from './registry';
import { MAX_RUNNING_CALLS, type RunningCalls } from './running-calls';

/** One client's conversation. Tools are listed from the settings on each request, so nothing is registered. */
export class McpSession {
  readonly server;
  readonly #ended = new AbortController();

  constructor(host: AgentHost, calls: RunningCalls, clientId?: string) {
    const reads = host.blog.agentReads(clientId);
    const client = { id: clientId, ended: this.#ended.signal };
    setMaxListeners(MAX_RUNNING_CALLS, client.ended);
    const capabilities = { tools: { listChanged: true }, prompts: {} };
    const info = { name: 'Velog', version: host.version };
    const { server } = new McpServer(info, { capabilities, instructions: INSTRUCTIONS });
    this.server = server;

    server.setRequestHandler(protocol.ListToolsRequestSchema, () => {
      const permissions = host.blog.settings();
      return { tools: offeredTools(permissions).map((tool) => listingOf(tool, permissions)) };
    });
    server.setRequestHandler(protocol.CallToolRequestSchema, ({ params }, extra) => {
      const progressToken = params._meta?.progressToken;
      let progress = 0;
      const report = (message: string) => {
        if (progressToken === undefined) return;
        const update = { progressToken, progress: ++progress, message };
        extra.sendNotification({ method: 'notifications/progress', params: update }).catch(() => undefined);
      };
      return calls.call({ name: params.name, args: params.arguments, client, reads, signal: extra.signal, report });
    });
    server.setRequestHandler(protocol.ListPromptsRequestSchema, () => ({
      prompts: PROMPTS.map(({ name, title, description, argument }) => ({
        name,
        title: title(),
        description: description(),
        arguments: [{ name: argument.name, description: argument.description(), required: false }],
      })),
    }));
    server.setRequestHandler(protocol.GetPromptRequestSchema, ({ params }) => {
      const prompt = PROMPTS.find(({ name }) => name === params.name);
      if (!prompt) throw new protocol.McpError(protocol.ErrorCode.InvalidParams, 'There is no such prompt.');
      const text = prompt.text(params.arguments?.[prompt.argument.name]?.trim());
      return { messages: [{ role: 'user', content: { type: 'text', text } }] };
    });
  }

  /** Stops the work that this client has left running. */
  end(): void {
    this.#ended.abort();
  }
}
