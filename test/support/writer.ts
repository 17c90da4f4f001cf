import { Blog } from '../../src/blog/blog';
import type { Caller, Question } from '../../src/blog/caller';
import { systemClock } from '../../src/blog/clock';
import { Workspace } from '../../src/blog/disk/workspace';
import { Studio } from '../../src/blog/drawing/studio';
import type { FileJob, PostFile } from '../../src/blog/sync/post-file';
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
  const settings = { translate: true };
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
    return {
      session,
      blog: new Blog(new VelogClient(session, options), scratch.at(machine), clock, studio, () => settings.translate),
    };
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
    compare: (_, onVelog) => Promise.resolve(void comparisons.push({ onVelog, toSend: files.read(name) })),
    edit: (editing) => {
      const edits = editing(files.read(name));
      if (edits) files.write(name, applyEdits(files.read(name), edits));
      return Promise.resolve(edits !== undefined);
    },
  });

  async function onFile<Result>(name: string, options: SaveOptions, work: (job: FileJob) => Promise<Result>) {
    const { answers = [], file, unsaved = new Map() } = options;
    const job = { file: { ...fileAt(name), ...file }, workspace: new Workspace([files.root]), unsaved };
    const result = await work({ ...job, caller: caller({ ...options, answers }) });
    if (answers.length > 0) throw new Error(`${answers.length} expected dialogs were not shown.`);
    return result;
  }

  const writer = {
    ...{ velog, scratch, secret, log, questions, progress, comparisons, sleeps, caller, fileAt, easel, settings },
    ...files,
    ...(await openWindow('storage')),
    user: velog.addUser({ username: 'mina' }),
    workspace: () => new Workspace([files.root]),
    save: (name = 'post.md', options: SaveOptions = {}) => onFile(name, options, (job) => writer.blog.saveFile(job)),
    publish: (answers: Answer[], name = 'post.md') =>
      onFile(name, { answers }, (job) => writer.blog.saveFile({ ...job, publishes: true })),
    pull: (answers: Answer[] = [], name = 'post.md') => onFile(name, { answers }, (job) => writer.blog.files.pull(job)),
    /** Resolves with Velog's side of the comparison. */
    compare: (name = 'post.md') =>
      onFile(name, {}, (job) => writer.blog.files.compare(job)).then(() => comparisons.at(-1)!.onVelog),
    check: (name = 'post.md') => writer.blog.checker.check({ ...writer.asTyped(name), studio: undefined }),
    /** A file as the editor hands it to a check or the preview. */
    asTyped: (name = 'post.md') => ({
      ...{ text: files.read(name), file: files.at(name), workspace: new Workspace([files.root]) },
      ...{ unsaved: new Map<string, string>(), signal: new AbortController().signal },
    }),
    onFile,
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
