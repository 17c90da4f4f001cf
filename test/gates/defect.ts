import { Declined, Problem } from '../../src/blog';
import { startAgent } from '../support/agent';
import { startWriter, type Answer, type Writer } from '../support/writer';

/** A workspace, an agent and a fake Velog of its own, for one trial. */
export type Scene = Writer & { agent: Awaited<ReturnType<typeof startAgent>> };

/** Resolves with the gate's words if it refuses, and otherwise with nothing. */
export type Act = () => Promise<string | undefined>;

export interface Defect {
  kind: string;
  name: string;
  /** What the gate must say. Any other refusal is a miss. */
  reason: RegExp;
  /** Sets the scene with the defect, or else its clean twin. */
  stage(scene: Scene, isPlanted: boolean): Act | Promise<Act>;
  /** The gate only reports, so its twin sends nothing either. */
  onlyReports?: boolean;
  /** The gate removes the defect and sends the rest. The act then looks at what arrived. */
  cleans?: boolean;
  /** Why it is knowingly not caught. */
  open?: string;
}

export interface Verdict {
  /** Why the defect does not count as caught. */
  miss: string | undefined;
  falseAlarm: string | undefined;
}

export async function inScene<Result>(work: (scene: Scene) => Promise<Result>): Promise<Result> {
  const writer = await startWriter();
  const agent = await startAgent(writer);
  try {
    return await work(Object.assign(writer, { agent }));
  } finally {
    await agent.close();
    await writer.close();
  }
}

const trial = (defect: Defect, isPlanted: boolean) =>
  inScene(async (scene) => {
    const act = await defect.stage(scene, isPlanted);
    const before = scene.velog.writes().length;
    const words = await act();
    return {
      words,
      sent: scene.velog
        .writes()
        .slice(before)
        .map(({ kind }) => kind),
    };
  });

export async function judge(defect: Defect): Promise<Verdict> {
  const [planted, twin] = [await trial(defect, true), await trial(defect, false)];
  const miss =
    planted.words === undefined
      ? 'it passed'
      : !defect.reason.test(planted.words)
        ? `refused for another reason: ${planted.words}`
        : planted.sent.length > 0 && !defect.cleans
          ? `it reached Velog: ${planted.sent.join()}`
          : undefined;
  const isIdle = twin.sent.length === 0 && !defect.onlyReports;
  return { miss, falseAlarm: twin.words ?? (isIdle ? 'the twin sent nothing' : undefined) };
}

export const byTool =
  ({ agent }: Scene, name: string, args: object, ...clicks: Answer[]): Act =>
  async () => {
    // A defect that is caught early leaves its twin's dialogs unshown.
    agent.answers.push(...clicks);
    const { isError, text } = await agent.send(name, args);
    return isError ? text : undefined;
  };

/** In the form of a tool's failure. */
export const byPerson =
  (work: () => Promise<unknown>): Act =>
  () =>
    work().then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof Declined) return 'Failed (declined)';
        if (!(error instanceof Problem)) throw error;
        return [`Failed (${error.code}): ${error.message}`, ...error.flaws.map(({ message }) => message)].join('\n');
      },
    );

export const failure = (code: string) => new RegExp(`^Failed \\(${code.replace('.', '\\.')}\\)`);
