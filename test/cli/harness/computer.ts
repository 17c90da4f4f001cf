import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { FakeVelog } from '../../fake-velog';
import { folderAt, scratchFolder } from '../../support/files';

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
  program?: string;
}

export type Computer = Awaited<ReturnType<typeof startComputer>>;

/** A machine with the installed program, a home and a blog of its own, and no keychain. It reaches only the fake Velog. */
export async function startComputer(velog: FakeVelog, ownEnv: NodeJS.ProcessEnv = {}) {
  const { url, caFile } = await velog.startProxy();
  const scratch = scratchFolder();
  const [home, files] = [folderAt(scratch.at('home')), folderAt(scratch.at('home/blog'))];
  const env: NodeJS.ProcessEnv = {
    ...{ PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, LANG: 'en_US.UTF-8', TERM: 'xterm-256color' },
    ...{ HOME: home.root, USERPROFILE: home.root, VELOG_STATE_DIR: scratch.at('state') },
    ...{ HTTPS_PROXY: url, NODE_EXTRA_CA_CERTS: caFile, DBUS_SESSION_BUS_ADDRESS: `unix:path=${scratch.at('no-bus')}` },
    NODE_OPTIONS: `--require ${JSON.stringify(beside('loopback-only.cjs'))}`,
    ...ownEnv,
  };

  function launch(through: string[], args: string[], options: RunOptions) {
    const [command, ...words] = [...through, process.execPath, options.program ?? process.env.VELOG_CLI!, ...args];
    const child = spawn(command, words, { cwd: options.cwd ?? files.root, env: { ...env, ...options.env } });
    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
    child.stdin.on('error', () => undefined);
    return { child, seen, ended: once(child, 'close').then(([code]) => ({ code: code as number, ...seen })) };
  }

  function start(args: string[], options: RunOptions = {}) {
    const running = launch([], args, options);
    running.child.stdin.end(options.input);
    return running;
  }

  const run = (args: string[], options?: RunOptions) => start(args, options).ended;

  return {
    ...{ env, home, files, state: scratch.at('state'), remove: scratch.remove, launch, start, run },
    /** Fails unless stdout is one JSON value. */
    async json(args: string[], options?: RunOptions) {
      const { code, stdout, stderr } = await run([...args, '--json'], options);
      return { code, stderr, ...JSON.parse(stdout) };
    },
    /** The program as a person has it, with prompts and colours. */
    inTerminal(args: string[], options: RunOptions = {}) {
      const { child, seen, ended } = launch(['python3', beside('in-terminal.py')], args, options);
      const screen = () => stripVTControlCharacters(seen.stdout).replaceAll('\r', '');
      let read = 0;
      const type = (keys: string) => void child.stdin.write(keys);
      /** Waits for text that has come since the last wait. */
      async function sees(text: string) {
        for (let waits = 0; !screen().includes(text, read); waits++) {
          if (child.exitCode !== null || waits > 600) throw new Error(`"${text}" never came:\n${screen()}`);
          await delay(50);
        }
        read = screen().indexOf(text, read) + text.length;
      }
      async function choose(label: string) {
        await sees('● ');
        await delay(100);
        const labels = Array.from(
          screen()
            .slice(read)
            .matchAll(/○ (.*)/g),
          ([, each]) => each.trim(),
        );
        const at = labels.includes(label) ? labels.indexOf(label) : labels.findIndex((each) => each.includes(label));
        if (at < 0) throw new Error(`There is no choice "${label}":\n${screen()}`);
        for (let step = 0; step <= at; step++) {
          type('\x1b[B');
          await sees('● ');
        }
        type('\r');
      }
      return { screen, sees, type, choose, raw: () => seen.stdout, ended: ended.then(({ code }) => code) };
    },
  };
}
