import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { Declined, type Problem } from '../../../src/blog';
import { staleForAgent, tooManyPosts } from '../../../src/blog/model/agent-limits';
import { agentFile, agentFolder, agentTarget } from '../../../src/blog/workspace/agent-paths';
import { withHome } from '../../../src/disk/paths';
import { isWithinReach } from '../../../src/blog/workspace/confine';
import { openPostFile } from '../../../src/blog/workspace/post-file';
import { Workspace } from '../../../src/blog/workspace/workspace';
import { foldersUp, isInDotFolder, isInside } from '../../../src/disk/paths';
import { isMarkdownName } from '../../../src/markdown/file-names';
import { scratchFolder } from '../../support/files';
import { byButton, type Dialog } from '../../support/writer';

const scratch = scratchFolder();
const { at } = scratch;
for (const file of [
  ...['one/a.md', 'one/both.md', 'one/text.txt', 'one/dir.md/x.png', 'one/.hidden/a.md', 'one/node_modules/a.md'],
  ...['two/both.md', 'two/b.md', 'out/a.md', 'extra/e.md'],
])
  scratch.write(file, 'Words');
symlinkSync(at('out'), at('one/link'), 'junction');
symlinkSync(at('one'), at('alias'), 'junction');
afterAll(scratch.remove);

const one = () => new Workspace([at('one')], [at('extra'), at('gone')]);
const both = () => new Workspace([at('one'), at('two')]);
const codeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'passed',
    (error: unknown) => (error as Problem).code,
  );

describe('the workspace', () => {
  test('tells names, dot-folders and what is inside', () => {
    expect(['a.MD', 'a.markdown', 'a.md.txt', 'amd'].map(isMarkdownName)).toEqual([true, true, false, false]);
    expect(['.git/a', 'a/.git/b', 'a.b/c', 'a/.b'].map(isInDotFolder)).toEqual([true, true, false, false]);
    const files = ['one', 'one/..a', '.', 'one-two/a', 'out/a'].map((file) => isInside(at('one'), at(file)));
    expect(files).toEqual([true, true, false, false, false]);
    expect(isInside(at('글'.normalize('NFD')), at('글/a'))).toBe(true);
  });

  test('climbs as far as its folder, or the root of the disk', () => {
    expect(foldersUp(at('one/a/b'), at('one'))).toEqual(['one/a/b', 'one/a', 'one'].map(at));
    expect(foldersUp(at('one')).at(-1)).toBe(path.parse(scratch.root).root);
  });

  test('gives a file to its innermost folder, and names it as VS Code does', () => {
    for (const folders of [
      ['one', 'one/in'],
      ['one/in', 'one'],
    ])
      expect(new Workspace(folders.map(at)).folderOf(at('one/in/a'))).toBe(at('one/in'));
    const labels = [one().label(at('one/x/a')), both().label(at('two/b')), one().label(at('out/a'))];
    expect(labels).toEqual(['x/a', 'two/b', at('out/a')]);
  });

  test('judges a path by where it leads, also when the folder itself is a link', async () => {
    const linked = new Workspace([at('alias')]);
    expect(await linked.locate(at('one/a.md'))).toEqual({ real: at('one/a.md'), inside: 'a.md' });
    expect(await linked.locateNew(at('alias/new/b.md'))).toEqual({ real: at('one/new/b.md'), inside: 'new/b.md' });
    expect(await linked.locateNew(at('one/link/b.md'))).toEqual({ real: at('out/b.md'), inside: undefined });
    const seem = ['alias/x', 'one/x', 'out/x'].map((file) => linked.seemsInside(at(file)));
    expect(await Promise.all(seem)).toEqual([true, true, false]);
    expect(await isWithinReach(at('one/none.md'), linked)).toBe(false);
  });

  test('lists its own files, and none that are hidden, installed or behind a link', async () => {
    const workspace = new Workspace([at('one'), at('gone')]);
    const names = (await workspace.files()).map((file) => path.basename(file));
    expect(names.sort()).toEqual(['a.md', 'both.md', 'link', 'text.txt', 'x.png']);
    expect(await workspace.files()).toBe(await workspace.files());
  });
});

describe("an agent's path", () => {
  test('starts at home only with a ~ of its own', () => {
    expect(['~', '~/a', '~\\a', '~a', 'a/~'].map(withHome)).toEqual([
      homedir(),
      `${homedir()}/a`,
      `${homedir()}\\a`,
      '~a',
      'a/~',
    ]);
  });

  test.for([
    ['one/a.md', 'one/a.md'],
    ['two\\b.md', 'two/b.md'],
    ['b.md', 'two/b.md'],
    [pathToFileURL(at('one/a.md')).href, 'one/a.md'],
  ])('%s is %s', async ([typed, file]) => expect(await agentFile(typed, both())).toBe(at(file)));

  test.for([
    ['both.md', 'file.ambiguous'],
    ['none.md', 'file.missing'],
    ['x/file:///a.md', 'file.missing'],
    ['../out/none.md', 'agent.path'],
    ['link/a.md', 'agent.path'],
  ])('%s is refused as %s', async ([typed, code]) => expect(await codeOf(agentFile(typed, both()))).toBe(code));

  test('names the files that it could mean', () =>
    expect(agentFile('both.md', both())).rejects.toThrow(`${at('one/both.md')}, ${at('two/both.md')}`));

  test('to write to is in the folder that it names, or else the first', async () => {
    const places = await Promise.all(
      ['two/new.md', 'two\\new.md', 'new.md', 'b.md', '.new.md'].map((typed) => agentTarget(typed, both())),
    );
    expect(places.map(({ file }) => file)).toEqual(
      ['two/new.md', 'two/new.md', 'one/new.md', 'two/b.md', 'one/.new.md'].map(at),
    );
    expect(places.map(({ exists }) => exists)).toEqual([false, false, false, true, false]);
    expect(await agentFolder(at('extra/new'), one())).toBe(at('extra/new'));
  });

  test.for([
    ['both.md', 'file.ambiguous'],
    ['new.txt', 'file.not-markdown'],
    ['aux/new.md', 'file.name'],
    ['new/a?.md', 'file.name'],
    ['.hidden/a.md', 'agent.path'],
    ['link/new.md', 'agent.path'],
  ])('%s is not written to: %s', async ([typed, code]) => expect(await codeOf(agentTarget(typed, both()))).toBe(code));

  test('is no dot-folder to be, and nowhere when no folder is open', async () => {
    const refusals = [agentFolder('.new', one()), agentTarget('a.md', new Workspace([]))];
    expect(await Promise.all(refusals.map(codeOf))).toEqual(['agent.path', 'file.none']);
  });

  test('a refusal says what to do', () => {
    expect(tooManyPosts(61_000).message).toContain('in 2 minutes');
    expect(staleForAgent(true).message).toMatch(/file's velog_rev.*pull_post/);
    expect(staleForAgent(false).message).toMatch(/that rev.*Read the post again/);
  });
});

describe("a command's file", () => {
  const host = { documents: { open: () => Promise.resolve({}) } } as never;

  function person(click: string | undefined, sender?: string) {
    const [asked, allowedFiles] = [[] as Dialog[], new Set<string>()];
    const caller = {
      ask: byButton((dialog) => (asked.push(dialog), click)),
      report: () => undefined,
      signal: new AbortController().signal,
    };
    const admit = (file: string) =>
      openPostFile({ workspace: one(), caller: caller as never, host, allowedFiles }, at(file), sender).then(
        ({ key }) => key,
      );
    return { asked, admit };
  }

  test.for([
    ['one/a.md', 'passed'],
    ['one/none.md', 'file.missing'],
    ['one/text.txt', 'file.not-markdown'],
    ['one/dir.md', 'file.not-markdown'],
  ])('%s needs no dialog: %s', async ([file, code]) => {
    const { admit, asked } = person(undefined);
    expect([await codeOf(admit(file)), asked]).toEqual([code, []]);
  });

  test.for([
    ['one/link/a.md', 'out/a.md', 'outside the workspace'],
    ['one/.hidden/a.md', 'one/.hidden/a.md', 'from a hidden folder'],
  ])('%s is sent after one dialog that names where it really is', async ([file, real, words]) => {
    await expect(person(undefined, 'mina').admit(file)).rejects.toThrow(Declined);
    const { admit, asked } = person('Upload', 'mina');
    expect([await admit(file), await admit(file)]).toEqual([at(real), at(real)]);
    expect(asked).toMatchObject([
      { message: expect.stringContaining(words), detail: expect.stringContaining(at(real)), buttons: ['Upload'] },
    ]);
  });

  test('leave to open a file is no leave to send it', async () => {
    await expect(person(undefined).admit('out/a.md')).rejects.toThrow(Declined);
    const { admit, asked } = person('Open');
    await admit('out/a.md');
    await admit('out/a.md');
    expect(asked).toMatchObject(Array(2).fill({ detail: at('out/a.md'), buttons: ['Open'] }));
  });

  test.for(['out/a.md', 'one/.hidden/a.md'])(
    '%s is refused to an agent, whatever the person has allowed',
    async (file) => {
      const admission = {
        workspace: one(),
        caller: { isAgent: true } as never,
        host,
        allowedFiles: new Set([at(file)]),
      };
      expect(await codeOf(openPostFile(admission, at(file)))).toBe('agent.path');
    },
  );
});
