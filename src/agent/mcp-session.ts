import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as protocol from '@modelcontextprotocol/sdk/types.js';
import { callTool } from './call-tool';
import { INSTRUCTIONS, PROMPTS } from './guidance';
import type { Host } from './host';
import { listingOf, offered, offeredTools } from './registry';

/** Far above what a chat runs at once. Each call can hold a post in memory. */
const MAX_RUNNING_CALLS = 100;

/** One client's conversation. Tools are listed from the settings on each request, so nothing is registered. */
export class McpSession {
  readonly server;
  readonly #running = new Map<AbortController, string>();

  constructor(private readonly host: Host) {
    const capabilities = { tools: { listChanged: true }, prompts: {} };
    const info = { name: 'Velog', version: host.version };
    const { server } = new McpServer(info, { capabilities, instructions: INSTRUCTIONS });
    this.server = server;

    server.setRequestHandler(protocol.ListToolsRequestSchema, () => {
      const permissions = host.permissions();
      return { tools: offeredTools(permissions).map((tool) => listingOf(tool, permissions)) };
    });
    server.setRequestHandler(protocol.CallToolRequestSchema, async ({ params }, extra) => {
      if (this.#running.size >= MAX_RUNNING_CALLS) {
        throw new protocol.McpError(
          protocol.ErrorCode.InvalidRequest,
          `${MAX_RUNNING_CALLS} calls are already running.`,
        );
      }
      const progressToken = params._meta?.progressToken;
      let progress = 0;
      const report = (message: string) => {
        if (progressToken === undefined) return;
        const update = { progressToken, progress: ++progress, message };
        extra.sendNotification({ method: 'notifications/progress', params: update }).catch(() => undefined);
      };
      const withdrawal = new AbortController();
      this.#running.set(withdrawal, params.name);
      const signal = AbortSignal.any([extra.signal, withdrawal.signal]);
      const result = await callTool(host, { name: params.name, args: params.arguments, signal, report });
      this.#running.delete(withdrawal);
      return result;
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

  /** Stops the calls of tools that are now withheld, and has the client list the tools again. */
  async permissionsChanged(): Promise<void> {
    for (const [withdrawal, name] of this.#running) {
      try {
        offered(name, this.host.permissions());
      } catch (refusal) {
        withdrawal.abort(refusal);
      }
    }
    await this.server.sendToolListChanged();
  }
}
