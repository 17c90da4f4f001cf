import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { Declined, postIdIn, Problem } from '../../../src/blog';
import type { Fault } from '../../fake-velog';
import { timeOutAtOnce } from '../../support/instant-timeouts';
import { png } from '../../support/pictures';
import { byButton, startWriter } from '../../support/writer';

export const LOCAL_EDITS = ['add', 'reword', 'delete', 'comment', 'image', 'diagram', 'title', 'resolve'] as const;
export const WEB_EDITS = ['add', 'reword', 'delete', 'title', 'autosave', 'publish', 'hide', 'drafts'] as const;
export const JOBS = ['save', 'pull', 'publish', 'unpublish', 'restore', 'agent'] as const;
export const EVENTS = ['restart', 'other machine', 'wait', 'expire', 'sign in'] as const;

export type Step = { file: number; choice: number } & (
  | { local: (typeof LOCAL_EDITS)[number] }
  | { web: (typeof WEB_EDITS)[number] }
  | { job: (typeof JOBS)[number]; fault?: { kind: string; fault: Fault | 'expired'; skip: number; times: number } }
  | { event: (typeof EVENTS)[number] }
);

const FILES = ['one.md', 'two.md'];
const MACHINES = ['storage', 'laptop'];
const wordsIn = (text: string): string[] => text.match(/\b(w|secret|chart)\d+x/g) ?? [];

/** Two files, two machines, Velog's web editor and an agent. Every edit writes a word that no other does. */
export async function openWorld(tally: (outcome: string) => void) {
  const writer = await startWriter();
  const { velog } = writer;
  const timeouts = timeOutAtOnce(writer);
  FILES.forEach((name, file) => writer.write(name, `# Post ${file}\n\nfile-${file}\n\nStart\n\nEnd\n`));

  let [count, machine] = [0, 0];
  /** Written, and not deleted by anyone. */
  const owed = new Set<string>();
  const word = (kind = 'w') => [...owed.add(`${kind}${count++}x`)].at(-1)!;
  const release = (text: string) => wordsIn(text).forEach((written) => owed.delete(written));
  const postsOf = (file: number) => velog.posts.filter(({ body }) => body.includes(`file-${file}`));
  const isPublic = (file: number) => postsOf(file).some((post) => !post.is_temp && !post.is_private);
  const onVelog = () => velog.posts.map(({ title, body }) => `${title}\n${body}`).join('\n');
  const kept = (folder: string) =>
    readdirSync(writer.scratch.root, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.split(path.sep)[1] === folder && name.endsWith('.json'))
      .map((name) => JSON.parse(readFileSync(writer.scratch.at(name), 'utf8')));

  function editLines(text: string, kind: string, choice: number, added: () => string): string {
    const prose = [...text.matchAll(/^(Start|End|w\d+x|!\[|%%s).*\n/gm)];
    const line = prose[choice % prose.length];
    if (!line) return `${text}\n${added()}\n`;
    const [before, after] = [text.slice(0, line.index), text.slice(line.index + line[0].length)];
    if (kind === 'delete') release(line[0]);
    if (kind === 'delete') return before + after;
    return before + (kind === 'reword' ? `${line[0].trimEnd()} ${added()}\n` : `${line[0]}\n${added()}\n\n`) + after;
  }

  function editFile(name: string, kind: (typeof LOCAL_EDITS)[number], choice: number) {
    const text = writer.read(name);
    const added = {
      comment: () => `%%${word('secret')}%%`,
      image: () => (writer.write(`${count}.png`, png(count)), `![](${count++}.png)`),
      diagram: () => `\`\`\`mermaid\npie\n  "${word('chart')}": 1\n\`\`\``,
    }[kind as string];
    if (kind === 'title')
      writer.write(
        name,
        text.replace(/^# .*/m, (heading) => `${heading} ${word()}`),
      );
    else if (kind === 'resolve') writer.write(name, text.replace(/^(<{7} .*|={7}|>{7} .*)\n/gm, ''));
    else writer.write(name, editLines(text, kind === 'comment' && choice % 2 ? 'reword' : kind, choice, added ?? word));
  }

  function editOnWeb(file: number, kind: (typeof WEB_EDITS)[number], choice: number) {
    const [post] = postsOf(file);
    if (kind === 'drafts') {
      for (let draft = 0; draft < 5; draft++)
        velog.addPost({ username: 'mina', title: 'Web', is_temp: true, minutes_ago: 0 });
    } else if (!post) return;
    else if (kind === 'title') post.title += ` ${word()}`;
    else if (kind === 'autosave') Object.assign(post, { url_slug: `auto-${count++}`, thumbnail: null, meta: {} });
    else if (kind === 'publish' || kind === 'hide')
      Object.assign(post, { is_temp: false, is_private: kind === 'hide' });
    else post.body = editLines(post.body, kind, choice, word);
  }

  async function work(file: number, job: (typeof JOBS)[number], choice: number, clicks: string[]) {
    const ask = byButton(({ buttons }) => {
      // A person who chooses a second post has asked for one.
      const offered = buttons.filter((button) => button !== 'New Post');
      const click = [...offered, ...offered, undefined][(choice = choice * 31 + 7) % (2 * offered.length + 1)];
      if (click) clicks.push(click);
      return click;
    });
    const caller = { ...writer.caller(), ask };
    const request = { file: writer.at(FILES[file]), caller };
    const id = postIdIn(writer.read(FILES[file]));
    const { blog } = writer;
    if (job === 'save' || job === 'publish') return blog.saveFile({ ...request, publishes: job === 'publish' });
    if (job === 'pull') return blog.pull(request);
    if (!id) return undefined;
    if (job === 'unpublish') return blog.unpublish({ id: id, caller: caller });
    if (job === 'agent') {
      const written = `w${count++}x`;
      const agent = { ...caller, isAgent: true };
      writer.settings.allowPublic = choice % 2 === 0;
      const content = { body: `${postsOf(file)[0].body}\n${written}\n` };
      return blog
        .writePost({ content, existing: { id }, caller: agent })
        .finally(() => onVelog().includes(written) && owed.add(written));
    }
    const history = await blog.openHistory(request);
    if (!history) return undefined;
    await history.restore(history.versions[choice % history.versions.length]);
    return { action: 'restored' };
  }

  /** Taken out of a file on purpose, by a restore or an Overwrite. A later save may take them off Velog. */
  const givenUp = new Set<string>();

  async function runJob(step: Extract<Step, { job: string }>) {
    const { file, job, choice, fault } = step;
    const name = FILES[file];
    // A fault needs a write to strike.
    if (fault) editFile(name, fault.kind === 'upload' ? 'image' : 'reword', choice);
    const before = {
      text: writer.read(name),
      post: { ...postsOf(file)[0] },
      words: wordsIn(onVelog()),
      isPublic: FILES.map((_, each) => isPublic(each)),
    };
    let isRunning = true;
    if (fault?.fault === 'expired') velog.before(fault.kind, () => isRunning && velog.revokeTokens('mina'), fault);
    else if (fault) velog.fail(fault.kind, fault.fault, fault);
    const clicks: string[] = [];
    const outcome = await work(file, job, choice, clicks).then(
      (result) =>
        result && 'conflicts' in result && result.conflicts.length > 0 ? 'conflicts' : (result?.action ?? 'idle'),
      (error: unknown) => {
        if (error instanceof Problem) return error.code;
        if (error instanceof Declined) return 'declined';
        throw error;
      },
    );
    isRunning = false;
    velog.clearFaults();
    if (outcome === 'velog.expired' && choice % 4 > 0) await writer.blog.signIn(velog.token('mina'));
    tally(`${job} ${outcome}`);
    const clicked = (...buttons: string[]) => buttons.some((button) => clicks.includes(button));

    FILES.forEach((_, each) => {
      if (isPublic(each) === before.isPublic[each]) return;
      expect(
        each === file && (isPublic(each) ? clicked('Publish') : clicked('Unpublish', 'Make Private')),
        'a click',
      ).toBe(true);
    });
    const [post] = postsOf(file);
    if (before.post.id && (post.body !== before.post.body || post.title !== before.post.title)) {
      const { title, body } = before.post;
      expect(kept('history').map((version) => version.post)).toContainEqual(expect.objectContaining({ title, body }));
      if (before.isPublic[file]) expect(clicks, 'a click to change a public post').toContain('Update');
      const dropped = before.words.filter(
        (written) => owed.has(written) && !givenUp.has(written) && !onVelog().includes(written),
      );
      if (clicked('Overwrite')) dropped.forEach((written) => givenUp.add(written));
      else expect(dropped, 'words that left Velog without Overwrite').toEqual([]);
    }
    const gone = wordsIn(before.text).filter((written) => !writer.read(name).includes(written));
    if (gone.length > 0) expect(kept('file-copies').map(({ text }) => text)).toContain(before.text);
    if (job === 'restore' || clicked('Overwrite'))
      [...gone, ...before.words].forEach((written) => givenUp.add(written));
    else
      expect(
        gone.filter((written) => owed.has(written) && !givenUp.has(written)),
        'words that left the file',
      ).toEqual([]);

    const wasLevel = /^velog_rev: 1\.\w+\.(?!0{16})/m.test(writer.read(name));
    if (job === 'pull' && ['updated', 'unchanged'].includes(outcome) && wasLevel && !fault) {
      const writes = velog.writes().length;
      await writer.save(name);
      expect(velog.writes(), 'a save after a pull').toHaveLength(writes);
    }
  }

  async function take(step: Step) {
    if ('local' in step) editFile(FILES[step.file], step.local, step.choice);
    else if ('web' in step) editOnWeb(step.file, step.web, step.choice);
    else if ('job' in step) await runJob(step);
    else if (step.event === 'wait') velog.advance(200_000);
    else if (step.event === 'expire') velog.revokeTokens('mina');
    else if (step.event === 'sign in') await writer.blog.signIn(velog.token('mina')).catch(() => undefined);
    else {
      // Only the machine that lost a new post's reply can know of that post.
      const mayMove = FILES.every((name, file) => postsOf(file).length === 0 || postIdIn(writer.read(name)));
      if (step.event === 'other machine' && mayMove) machine = 1 - machine;
      await writer.restart(MACHINES[machine]);
    }

    const everywhere = [
      onVelog(),
      ...FILES.map(writer.read),
      JSON.stringify([kept('history'), kept('file-copies')]),
    ].join();
    expect(
      [...owed].filter((written) => !everywhere.includes(written)),
      'lost words',
    ).toEqual([]);
    expect(onVelog()).not.toMatch(/secret|<{7}|>{7}/);
    expect(
      FILES.filter((_, file) => postsOf(file).length > 1),
      'duplicate posts',
    ).toEqual([]);
    expect(velog.sweeps, 'sweeps').toBe(0);
  }

  return { take, close: () => (timeouts.mockRestore(), writer.close()) };
}
