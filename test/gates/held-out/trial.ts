import type { Caller } from '../../../src/blog';
import { byButton } from '../../support/writer';
import { byPerson, inScene, type Scene, type Verdict } from '../defect';

/** These defects were written without knowing the guards' words, so they are judged by what comes of them. */
export interface Outcome {
  /** What stopped or warned the writer. */
  told: string | undefined;
  /** With the defect, that the harm happened. With the twin, that the work was not done. */
  wentWrong: boolean;
}

export type Trial = (scene: Scene, isPlanted: boolean) => Promise<Outcome>;

/** By their ids in list.md. */
export type Trials = Record<string, Trial>;

export async function judgeOutcomes(trial: Trial): Promise<Verdict> {
  const planted = await inScene((scene) => trial(scene, true));
  const twin = await inScene((scene) => trial(scene, false));
  return {
    miss: planted.wentWrong ? 'the harm happened' : undefined,
    falseAlarm: twin.told ?? (twin.wentWrong ? 'the twin did not get through' : undefined),
  };
}

/** Does a person's work. They click the `routine` buttons without a thought, and back out of any other question. */
export async function asPerson(scene: Scene, work: (caller: Caller) => Promise<unknown>, ...routine: string[]) {
  let asked: string | undefined;
  const ask = byButton(({ message, buttons }) => {
    const click = routine.find((button) => buttons.includes(button));
    if (!click) asked = message;
    return click;
  });
  const failed = await byPerson(() => work({ ...scene.caller(), ask }))();
  return asked ?? failed;
}

export const save = (scene: Scene, name = 'post.md', ...routine: string[]) =>
  asPerson(scene, (caller) => scene.blog.saveFile({ file: scene.at(name), caller }), ...routine);

/** The errors and warnings that the editor would underline. */
export async function underlined(scene: Scene, name = 'post.md') {
  const findings = (await scene.check(name)).filter(({ severity }) => severity !== 'note');
  return findings.map(({ code, message }) => `${code}: ${message}`).join('\n') || undefined;
}

/** Whether a text is in a post, an upload or the source of an uploaded drawing. */
export function hasReached({ velog, renderer }: Scene, text: string | Buffer) {
  const words = JSON.stringify([velog.posts, velog.uploads.length > 0 && renderer.drawings]);
  return [Buffer.from(words), ...velog.uploads.map(({ bytes }) => bytes)].some((sent) => sent.includes(text));
}

export const post = (body: string) => `---\ntitle: 배포 기록\n---\n\n## 설정\n\n${body}\n\n끝입니다.\n`;
export const fence = (language: string, ...lines: string[]) => ['```' + language, ...lines, '```'].join('\n');
