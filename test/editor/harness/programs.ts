import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

/** A tool that this machine lacks and cannot get. The message says what to install. */
export class MissingTool extends Error {}

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + suffix))).find(existsSync);
}

/** Runs a program to its end, quietly. A failure carries the last of what it printed. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { ...options, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) {
        resolve();
        return;
      }
      const output = (stdout + stderr).trim().slice(-3000) || error.message;
      reject(new Error(`${path.basename(program)} ${args.join(' ')} failed:\n${output}`, { cause: error }));
    });
    child.stdin?.end();
  });
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
