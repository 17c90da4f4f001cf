import { Blog } from '../../src/blog/blog';
import { systemClock, type Caller, type Question } from '../../src/blog/caller';
import { Workspace } from '../../src/blog/disk/workspace';
import { Studio } from '../../src/blog/drawing/studio';
import type { PostFile } from '../../src/blog/sync/file-saver';
import { syncKeyEdits } from '../../src/markdown/front-matter/sync-keys';
import { applyEdits } from '../../src/markdown/text';
import { VelogClient } from '../../src/velog/client';
import { Session } from '../../src/velog/session';
import { startFakeVelog } from '../fake-velog';
import { folderAt, scratchFolder } from './files';
import { paperEasel } from './paper-easel';

/** A button to click, nothing to dismiss the dialog, or something to do while it is open. */
export type Answer = string | undefined | (() => string | Promise<string>);

export interface SaveOptions {
  answers?: Answer[];
  signal?: AbortSignal;
  file?: Partial<PostFile>;
  unsaved?: Map<string, string>;
}

export type Writer = Awaited<ReturnType<typeof startWriter>>;

/** @mina, signed in, with a workspace and all of the product below the editor. Waiting only moves Velog's clock. */
export async function startWriter({ timeoutMs = 20_000 } = {}) {
  const velog = await startFakeVelog();
  const scratch = scratchFolder();
  const files = folderAt(scratch.at('blog'));
  const log: string[] = [];
  const questions: Question[] = [];
  const progress: string[] = [];
  const comparisons: { onVelog: string; toSend: string }[] = [];
  const sleeps: number[] = [];
  const abandoned: Promise<unknown>[] = [];
  const clock = {
    now: () => velog.now(),
    sleep: (ms: number, signal?: AbortSignal) => {
      signal?.throwIfAborted();
      sleeps.push(ms);
      velog.advance(ms);
      return Promise.resolve();
    },
  };
  const easel = paperEasel();
  const secret = { value: undefined as string | undefined };
  const slot = {
    read: () => Promise.resolve(secret.value),
    write: (value: string) => Promise.resolve(void (secret.value = value)),
    clear: () => Promise.resolve((secret.value = undefined)),
  };

  async function openWindow(machine: string) {
    const session = new Session(slot);
    await session.load();
    const timeouts = { read: timeoutMs, write: timeoutMs, upload: timeoutMs };
    const options = { fetch: velog.fetch, log: (line: string) => log.push(line), sleep: clock.sleep, timeouts };
    const studio = new Studio(easel, scratch.at(machine), systemClock);
    return { session, blog: new Blog(new VelogClient(session, options), scratch.at(machine), clock, studio) };
  }

  const caller = ({ answers = [], signal = new AbortController().signal }: SaveOptions = {}): Caller => ({
    signal,
    report: (message) => progress.push(message),
    compare: (_, onVelog, toSend) => Promise.resolve(void comparisons.push({ onVelog, toSend })),
    ask: async (question) => {
      questions.push(question);
      if (answers.length === 0) throw new Error(`An unexpected dialog: ${question.message}`);
      const answer = answers.shift();
      const clicked = typeof answer === 'function' ? await answer() : answer;
      if (clicked && !question.buttons.includes(clicked)) throw new Error(`No ${clicked} in: ${question.message}`);
      return clicked;
    },
  });

  const fileAt = (name: string): PostFile => ({
    path: files.at(name),
    key: files.at(name),
    label: name,
    text: () => Promise.resolve(files.read(name)),
    writeKeys: (keys) => {
      const edits = syncKeyEdits(files.read(name), keys);
      if (edits) files.write(name, applyEdits(files.read(name), edits));
      return Promise.resolve(edits !== undefined);
    },
  });

  const writer = {
    ...{ velog, scratch, secret, log, questions, progress, comparisons, sleeps, caller, fileAt, easel },
    ...files,
    ...(await openWindow('storage')),
    user: velog.addUser({ username: 'mina' }),
    workspace: () => new Workspace([files.root]),
    save: async (name = 'post.md', options: SaveOptions = {}) => {
      const { answers = [], file, unsaved = new Map() } = options;
      const request = { file: { ...fileAt(name), ...file }, workspace: writer.workspace(), unsaved };
      const saved = await writer.blog.saveFile({ ...request, caller: caller({ ...options, answers }) });
      if (answers.length > 0) throw new Error(`${answers.length} expected dialogs were not shown.`);
      return saved;
    },
    /** Forgets all that was in memory. Another `machine` has the same files and nothing else. */
    restart: async (machine = 'storage') => void Object.assign(writer, await openWindow(machine)),
    /** The kinds of the requests since the last call. */
    takeRequests: () => velog.requests.splice(0).map(({ kind }) => kind),
    /** Work that hangs until the fake closes, and must end before its folder goes. */
    abandon: (work: Promise<unknown>) => void abandoned.push(work),
    close: async () => {
      await velog.close();
      await Promise.all(abandoned);
      scratch.remove();
    },
  };
  await writer.blog.signIn(velog.token('mina'));
  writer.takeRequests();
  return writer;
}
