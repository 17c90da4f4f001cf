import { readFileSync } from 'node:fs';
import { permissionsFrom } from '../../src/agent/permissions';
import { choiceLabels, createBlog, type Caller, type Documents, type OpenFile } from '../../src/blog';
import { Workspace } from '../../src/blog/workspace/workspace';
import { Session } from '../../src/velog/session';
import { startFakeVelog } from '../fake-velog';
import { decoderInProcess } from './decoder';
import { openOnDisk } from './disk-documents';
import { fakeRenderer } from './fake-renderer';
import { folderAt, scratchFolder } from './files';

/** A button to click, nothing to dismiss the dialog, or something to do while it is open. */
export type Answer = string | undefined | (() => string | Promise<string>);

export interface SaveOptions {
  answers?: Answer[];
  signal?: AbortSignal;
  file?: Partial<OpenFile>;
  unsaved?: Map<string, string>;
}

/** A question as a dialog shows it. */
export interface Dialog {
  message: string;
  detail: string;
  buttons: string[];
}

/** Answers questions by their buttons' English labels. */
export const byButton =
  (click: (dialog: Dialog) => Promise<string | undefined> | string | undefined): Caller['ask'] =>
  async ({ message, detail, choices }) => {
    const buttons = choices.map((choice) => choiceLabels()[choice]);
    const clicked = await click({ message, detail, buttons });
    if (clicked && !buttons.includes(clicked)) throw new Error(`No ${clicked} in: ${message}`);
    return choices[buttons.indexOf(clicked ?? '')];
  };

export type Writer = Awaited<ReturnType<typeof startWriter>>;

/** @mina, signed in, with a workspace and all of the product below the editor. Waiting only moves Velog's clock. */
export async function startWriter({ timeoutMs = 20_000 } = {}) {
  const velog = await startFakeVelog();
  const scratch = scratchFolder();
  const files = folderAt(scratch.at('blog'));
  const log: string[] = [];
  const questions: Dialog[] = [];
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
  const renderer = fakeRenderer();
  const decoder = decoderInProcess();
  const settings: Record<string, unknown> = { translate: true };
  const editor = { folders: [files.root], unsaved: new Map<string, string>(), file: {} as Partial<OpenFile> };
  const documents: Documents = {
    folders: () => editor.folders,
    unsaved: () => editor.unsaved,
    open(file) {
      const onCompare = (onVelog: string) => comparisons.push({ onVelog, toSend: readFileSync(file, 'utf8') });
      return Promise.resolve({ ...openOnDisk(file, onCompare), ...editor.file });
    },
  };
  const secret = { value: undefined as string | undefined };
  const slot = {
    read: () => Promise.resolve(secret.value),
    write: (value: string) => Promise.resolve(void (secret.value = value)),
    clear: () => Promise.resolve((secret.value = undefined)),
  };

  async function openWindow(machine: string, formerFolder?: string) {
    const session = new Session(slot);
    await session.load();
    const timeouts = { read: timeoutMs, write: timeoutMs, upload: timeoutMs };
    const blog = createBlog({
      ...{
        storage: { folder: scratch.at(machine), formerFolder },
        secrets: session,
        documents,
        renderer,
        decoder,
        clock,
        timeouts,
      },
      settings: () => ({ ...permissionsFrom((name) => settings[name]), translate: settings.translate === true }),
      log: (line) => log.push(line),
      fetch: velog.fetch,
    });
    return { session, blog };
  }

  const caller = ({ answers = [], signal = new AbortController().signal }: SaveOptions = {}): Caller => ({
    signal,
    report: (message) => progress.push(message),
    compare: (_, onVelog, toSend) => Promise.resolve(void comparisons.push({ onVelog, toSend })),
    ask: byButton((dialog) => {
      questions.push(dialog);
      if (answers.length === 0) throw new Error(`An unexpected dialog: ${dialog.message}`);
      const answer = answers.shift();
      return typeof answer === 'function' ? answer() : answer;
    }),
  });

  async function onFile<Result>(
    name: string,
    options: SaveOptions,
    work: (request: { file: string; caller: Caller }) => Promise<Result>,
  ) {
    const { answers = [], file = {}, unsaved = new Map() } = options;
    Object.assign(editor, { file, unsaved });
    try {
      const result = await work({ file: files.at(name), caller: caller({ ...options, answers }) });
      if (answers.length > 0) throw new Error(`${answers.length} expected dialogs were not shown.`);
      return result;
    } finally {
      Object.assign(editor, { file: {}, unsaved: new Map() });
    }
  }

  const writer = {
    ...{
      velog,
      scratch,
      secret,
      log,
      questions,
      progress,
      comparisons,
      sleeps,
      caller,
      editor,
      renderer,
      decoder,
      settings,
    },
    ...files,
    ...(await openWindow('storage')),
    user: velog.addUser({ username: 'mina' }),
    workspace: () => new Workspace([files.root]),
    save: (name = 'post.md', options: SaveOptions = {}) => onFile(name, options, (job) => writer.blog.saveFile(job)),
    publish: (answers: Answer[], name = 'post.md') =>
      onFile(name, { answers }, (job) => writer.blog.saveFile({ ...job, publishes: true })),
    pull: (answers: Answer[] = [], name = 'post.md') => onFile(name, { answers }, (job) => writer.blog.pull(job)),
    /** Resolves with Velog's side of the comparison. */
    compare: (name = 'post.md') =>
      onFile(name, {}, (job) => writer.blog.compare(job)).then(() => comparisons.at(-1)!.onVelog),
    check: (name = 'post.md') => writer.blog.check(writer.asTyped(name)),
    /** A file as the editor hands it to a check or the preview. */
    asTyped: (name = 'post.md') => ({ text: files.read(name), file: files.at(name) }),
    /** The earlier versions of a file's post. */
    history: (name = 'post.md') => writer.blog.openHistory({ file: files.at(name), caller: caller() }),
    onFile,
    /** Forgets all that was in memory. Another `machine` has the same files and nothing else. */
    restart: async (machine = 'storage', formerFolder?: string) =>
      void Object.assign(writer, await openWindow(machine, formerFolder)),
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
