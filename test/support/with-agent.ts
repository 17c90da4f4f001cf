import { expect } from 'vitest';
import { startAgent } from './agent';
import { test as base } from './with-writer';
import type { Answer, Writer } from './writer';

export type Agent = Awaited<ReturnType<typeof withAssertions>>;

async function withAssertions(writer: Writer) {
  const agent = await startAgent(writer);
  const { send } = agent;
  return {
    ...agent,
    /** A call that must succeed. */
    call: async (name: string, args = {}, ...clicks: Answer[]) => {
      const { isError, text, structuredContent } = await send(name, args, clicks);
      expect(isError, text).toBeUndefined();
      expect(structuredContent).toEqual(JSON.parse(text));
      return JSON.parse(text);
    },
    /** A call that must fail with this code, and send no mutation or upload. Resolves with its text. */
    refused: async (code: string, name: string, args = {}, ...clicks: Answer[]) => {
      const before = writer.velog.writes().length;
      const { isError, text } = await send(name, args, clicks);
      expect({ isError, text }).toEqual({ isError: true, text: expect.stringContaining(`Failed (${code})`) });
      expect(writer.velog.writes()).toHaveLength(before);
      return text;
    },
  };
}

export const test = base.extend<{ agent: Agent }>({
  agent: async ({ writer }, use) => {
    const agent = await withAssertions(writer);
    await use(agent);
    await agent.close();
  },
});
