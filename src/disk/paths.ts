import { homedir } from 'node:os';
import path from 'node:path';

export const withHome = (typed: string) => typed.replace(/^~(?=$|[\\/])/, () => homedir());

export const isInDotFolder = (relative: string) => /(^|\/)\.[^/]*\//.test(relative);

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder.normalize('NFC'), file.normalize('NFC'));
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** `folder` and those above it, nearest first, as far as `top` or else the root of the disk. */
export function foldersUp(folder: string, top?: string): string[] {
  const parent = path.dirname(folder);
  const isLast = parent === folder || (top !== undefined && !isInside(top, parent));
  return isLast ? [folder] : [folder, ...foldersUp(parent, top)];
}

export const relativePath = (folder: string, file: string) =>
  path.relative(folder, file).split(path.sep).join('/').normalize('NFC');
