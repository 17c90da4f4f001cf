import { hashesOf, Problem, sha256, type Thread } from '../blog';
import { textIn } from '../disk/files';
import { plainSource } from '../markdown/text';
import type { Whole } from '../velog/reading';
import type { BackupFolder } from './folder';
import type { CommentsEntry } from './manifest';
import { inPool } from './pool';

const ASKED_AT_ONCE = 4;
/** After this many, Velog is taken to be down, and the rest wait for the next run. */
const MOST_FAILURES = 8;

const saidJson = ({ id, author, time, text }: Omit<Thread, 'replies'>) => ({
  ...{ id, author },
  ...{ date: new Date(time).toISOString(), text },
});

/** JSON, so that no program shows a stranger's text as markup. */
function commentsText(postId: string, threads: readonly Thread[]): string {
  const comments = threads.map((thread) => ({
    ...saidJson(thread),
    replies: thread.replies.map((reply) => ({ ...saidJson(reply), reply_to: reply.replyTo })),
  }));
  return `${JSON.stringify({ version: 1, untrusted: true, post_id: postId, comments }, null, 2)}\n`;
}

/** The comments of one run: a file for each post that has any. Velog is asked only where the count has changed. */
export class BackupComments {
  failures = 0;
  readonly #entries: Map<string, CommentsEntry>;

  constructor(
    private readonly folder: BackupFolder,
    entries: readonly CommentsEntry[],
    private readonly read: (postId: string, count: number) => Promise<Thread[]>,
  ) {
    this.#entries = new Map(entries.map((entry) => [entry.post_id, entry]));
  }

  get entries(): CommentsEntry[] {
    return [...this.#entries.values()].filter(({ file }) => this.folder.has(file));
  }

  put(posts: readonly Whole[]): Promise<void> {
    return inPool(ASKED_AT_ONCE, posts, async ({ id, comments_count: count }) => {
      const [file, known] = [`comments/${id}.json`, this.#entries.get(id)];
      if (count === null || (count === 0 && !known && !this.folder.has(file))) return;
      const before = this.folder.has(file) ? await textIn(this.folder.at(file)) : '';
      if (known?.count === count && hashesOf(before).includes(known.sha256)) return;
      const threads = count === 0 ? [] : await this.#threadsOf(id, count);
      const text = threads && commentsText(id, threads);
      if (text && (text === plainSource(before) || (await this.folder.write(file, text, () => Promise.resolve(true)))))
        this.#entries.set(id, { file, post_id: id, count, sha256: sha256(text) });
      else this.failures++;
    });
  }

  async #threadsOf(id: string, count: number): Promise<Thread[] | undefined> {
    if (this.failures >= MOST_FAILURES) return undefined;
    return this.read(id, count).catch((error: unknown) => {
      if (error instanceof Problem) return undefined;
      throw error;
    });
  }
}
