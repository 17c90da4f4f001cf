import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Choice, Question } from '../../src/blog';
import { startWriter, type Writer } from './writer';

const script = fileURLToPath(new URL(`../output/child-${process.pid}.cjs`, import.meta.url));
let isBuilt = false;

export interface ChildOptions {
  /** By default it makes the last choice, which goes on. */
  answer?: (question: Question) => Choice | Promise<Choice>;
  crashAt?: number;
  isAgent?: boolean;
  formerFolder?: string;
}

/** Another process on the writer's files, state folder and Velog. Once it is `ready`, `go` has it call the blog. */
export function startChild(writer: Writer, action: string, requests: object[], options: ChildOptions = {}) {
  const { answer = ({ choices }) => choices.at(-1)!, crashAt, isAgent, formerFolder } = options;
  if (!isBuilt) {
    const entryPoints = [fileURLToPath(new URL('child/main.ts', import.meta.url))];
    buildSync({ entryPoints, outfile: script, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
    process.once('exit', () => rmSync(script, { force: true }));
    isBuilt = true;
  }
  const setup = {
    ...{ action, requests, isAgent, root: writer.root, secret: writer.secret.value, origins: writer.velog.origins },
    storage: { folder: writer.scratch.at('storage'), formerFolder },
  };
  const child = fork(script, [JSON.stringify(setup)], {
    execArgv: [],
    env: { ...process.env, CRASH_AT: crashAt?.toString() },
  });
  const [questions, progress] = [[] as Question[], [] as string[]];
  let outcomes;
  child.on('message', (message) => {
    if (message.kind === 'done') outcomes = message.outcomes;
    if (message.kind === 'progress') progress.push(message.progress);
    if (message.kind !== 'ask') return;
    questions.push(message.question);
    void Promise.resolve(answer(message.question)).then((choice) => child.send({ choice }, () => undefined));
  });
  const [ready, closed] = [once(child, 'message'), once(child, 'close')];
  return {
    ...{ child, ready, questions, progress },
    /** Resolves with the result of each request, or with nothing if the process was killed. */
    async go() {
      await ready;
      child.send({});
      const [code, signal] = await closed;
      if (code !== 0 && signal !== 'SIGKILL' && crashAt === undefined)
        throw new Error(`The process ended with ${code ?? signal}.`);
      return outcomes;
    },
  };
}

/** Starts them at the same moment. */
export async function together(children: ReturnType<typeof startChild>[]) {
  await Promise.all(children.map(({ ready }) => ready));
  return (await Promise.all(children.map((child) => child.go()))).flat();
}

/** Spares a test the ten seconds after which a killed process's locks count as abandoned. */
export function ageLocks(writer: Writer, ms = 60_000): void {
  const [folder, then] = [writer.scratch.at('storage/locks'), new Date(Date.now() - ms)];
  for (const name of existsSync(folder) ? readdirSync(folder) : []) utimesSync(path.join(folder, name), then, then);
}

type Run = (action: string, request: object, options?: ChildOptions) => Promise<boolean>;

/**
 * Runs a trial on a new writer until its child process, killed one point later each time, gets through. `run` resolves
 * with whether it did. Resolves with the number of points.
 */
export async function atEveryCrashPoint(trial: (writer: Writer, run: Run) => Promise<void>): Promise<number> {
  for (let crashAt = 0; ; crashAt++) {
    const writer = await startWriter();
    let isThrough = false as boolean;
    try {
      await trial(writer, async (action, request, options) => {
        const outcomes = await startChild(writer, action, [request], { ...options, crashAt }).go();
        if (outcomes?.[0]?.failed) throw new Error(`It failed with ${outcomes[0].failed}.`);
        ageLocks(writer);
        return (isThrough = outcomes !== undefined);
      });
    } catch (error) {
      throw new Error(`After a kill at point ${crashAt}.`, { cause: error });
    } finally {
      await writer.close();
    }
    if (isThrough) return crashAt;
  }
}
