import type { Message } from './connection';

type Answer = Pick<Message, 'result' | 'error'>;

const CLOSED =
  'The Velog tools run inside the editor window of this workspace, and that window is closed, not answering or in Restricted Mode. Ask the person to open the folder in the editor and to trust it ("Workspaces: Manage Workspace Trust"), with Velog Writer enabled. Then call again. If it is open, and folders were added to it, they need to start a new chat.';

const INTERRUPTED =
  'The editor window was closed, was reloaded or stopped answering during this call, so it is not known how much of it was done. When the window is open again, save_file is safe to repeat. Before you repeat any other change, look with list_drafts, list_posts or get_post.';

/** A tool's failure is a result, so that the model reads it. */
export const failure = ({ method }: Message, code: string, words: string): Answer =>
  method === 'tools/call'
    ? { result: { isError: true, content: [{ type: 'text', text: `Failed (${code}): ${words}` }] } }
    : { error: { code: -32000, message: words } };

export const interrupted = (request: Message) => failure(request, 'window.interrupted', INTERRUPTED);

/** A model never learns why a server did not start, so the relay starts all the same, with one tool that says why. */
export function answerWithoutWindow(request: Message): Answer {
  switch (request.method) {
    case 'initialize':
      return {
        result: {
          protocolVersion: '2025-06-18',
          capabilities: { tools: { listChanged: true }, prompts: {} },
          serverInfo: { name: 'Velog', version: '0' },
        },
      };
    case 'tools/list': {
      const whoami = {
        name: 'whoami',
        description: `Show whether Velog (velog.io) can be used now. ${CLOSED}`,
        inputSchema: { type: 'object', properties: {} },
        annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      };
      return { result: { tools: [whoami] } };
    }
    case 'prompts/list':
      return { result: { prompts: [] } };
    default:
      return failure(request, 'window.closed', `${CLOSED} Nothing was sent.`);
  }
}
