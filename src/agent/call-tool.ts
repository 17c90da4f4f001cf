import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as l10n from '@vscode/l10n';
import type * as z from 'zod';
import type { AgentReads, Caller } from '../blog';
import { maskKnownSecrets, maskTokens } from '../velog/token';
import { asProblem, badArguments, CLEARABLE, failureOf } from './failures';
import type { AgentHost } from './host';
import { offered } from './registry';
import { shortened } from './result-size';
import { Illustrated } from './tool';

export interface Call extends Pick<Caller, 'signal' | 'report'> {
  name: string;
  args: Record<string, unknown> | undefined;
  reads: AgentReads;
}

/** Never throws: a failure is a result. */
export async function callTool(host: AgentHost, call: Call): Promise<CallToolResult> {
  try {
    const start = performance.now();
    const outcome = await run(host, call);
    const isIllustrated = outcome instanceof Illustrated;
    // Masking comes first, since half a token would no longer be known for one.
    const masked = maskKnownSecrets(JSON.stringify(isIllustrated ? outcome.result : outcome));
    const structuredContent = shortened(JSON.parse(masked) as Record<string, unknown>);
    const pictures = isIllustrated ? [{ type: 'image', mimeType: 'image/png', data: outcome.pngBase64 } as const] : [];
    host.log(`Tool ${call.name}: done in ${Math.round(performance.now() - start)} ms`);
    host.onDone?.(call.name);
    return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }, ...pictures] };
  } catch (error) {
    const problem = asProblem(error, call.signal);
    host.log(maskTokens(`Tool ${JSON.stringify(call.name.slice(0, 64))}: ${problem.code}`));
    return failureOf(problem);
  }
}

async function run(host: AgentHost, { name, args, reads, signal, report }: Call): Promise<object> {
  const permissions = host.blog.settings();
  const tool = offered(name, permissions);
  const schema = tool.input(permissions);
  const parsed = schema.safeParse(withoutNulls(args, schema));
  if (!parsed.success) throw badArguments(tool, schema, parsed.error);
  if (!tool.loadsSignIn) await host.blog.loadSignIn();

  const caller: Caller = {
    ...{ signal, report },
    isAgent: true,
    async ask(question) {
      const answer = await host.ask(question, { name, args, signal });
      // A dialog cannot be taken off the screen, so it can outlive its call.
      if (signal.aborted && answer !== undefined && answer !== 'cancel') {
        host.warn(l10n.t('Nothing was changed, because the agent had been stopped before you answered. Ask it again.'));
      }
      signal.throwIfAborted();
      return answer;
    },
    compare: (...texts) => host.compare(...texts),
    review: host.review,
  };
  return tool.run(parsed.data, { blog: host.blog, reader: host.blog.reader(signal), reads, caller, permissions });
}

/** Some models write null for an argument that they leave out. Where it could also mean "clear this", it is refused. */
const withoutNulls = (args: Call['args'], schema: z.ZodObject) =>
  Object.fromEntries(
    Object.entries(args ?? {}).filter(
      ([name, value]) => value !== null || !(name in schema.shape) || CLEARABLE.has(name),
    ),
  );
