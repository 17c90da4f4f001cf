import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { approveAll, CopilotClient } from '@github/copilot-sdk';
import { scratchFolder } from '../../support/files';
import type { Launch } from './cached-definition';

interface ModelRequest {
  stream?: boolean;
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string; description: string } }[];
}

/** An OpenAI endpoint that makes the tool call which a test has lined up, and otherwise ends its turn. */
async function startScriptedModel() {
  const requests: ModelRequest[] = [];
  const script: { name: string; input: object }[] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      requests.push(body as ModelRequest);
      const next = script.shift();
      const call = next && { name: next.name, arguments: JSON.stringify(next.input) };
      const message = call
        ? { role: 'assistant', tool_calls: [{ index: 0, id: `c${requests.length}`, type: 'function', function: call }] }
        : { role: 'assistant', content: 'Done.' };
      const choice = { index: 0, message, delta: message, finish_reason: call ? 'tool_calls' : 'stop' };
      const reply = JSON.stringify({ id: 'r', model: 'scripted', created: 0, choices: [choice] });
      const { stream } = requests.at(-1)!;
      response.setHeader('content-type', stream ? 'text/event-stream' : 'application/json');
      response.end(stream ? `data: ${reply}\n\ndata: [DONE]\n\n` : reply);
    });
  });
  // As the runtime's proxy, it leads nowhere.
  server.on('connect', (_, socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, requests, script, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** A chat in Copilot's real runtime, offline and with no account, given a definition as VS Code forwards it. */
export async function startCopilot({ command, args, env }: Launch, workingDirectory: string, skills?: string) {
  const model = await startScriptedModel();
  const home = scratchFolder();
  const client = new CopilotClient({
    useLoggedInUser: false,
    workingDirectory,
    env: {
      ...{ PATH: process.env.PATH, HOME: home.root, COPILOT_OFFLINE: 'true' },
      ...{ HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: '127.0.0.1' },
    },
  });
  const session = await client.createSession({
    model: 'scripted',
    provider: { type: 'openai', baseUrl: `${model.url}/v1` },
    modelCapabilities: { supports: { vision: true } },
    mcpServers: { Velog: { type: 'stdio', command, args, env } },
    skillDirectories: skills ? [skills] : [],
    onPermissionRequest: approveAll,
  });
  const turn = async () => {
    await session.sendAndWait({ prompt: 'Go on.' }, 200_000);
    return model.requests.at(-1)!;
  };
  const use = async (name: string, input: object) => {
    model.script.push({ name, input });
    return (await turn()).messages.findLast(({ role }) => role === 'tool')!.content as string;
  };
  return {
    turn,
    use,
    /** The Velog tools that the model is offered in its next turn. */
    tools: async () =>
      (await turn()).tools!.map((tool) => tool.function).filter(({ name }) => name.startsWith('Velog-')),
    /** Has the model call a Velog tool. Resolves with what the model is then shown. */
    call: (name: string, input: object = {}) => use(`Velog-${name}`, input),
    close: async () => {
      await client.stop();
      model.server.close();
      model.server.closeAllConnections();
      home.remove();
    },
  };
}
