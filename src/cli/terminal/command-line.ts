import { PROGRAM } from '../command';

/** A command for a person to paste. On Windows it is for PowerShell and cmd, whose common ground is double quotes. */
export function commandLine(words: readonly string[], platform = process.platform): string {
  return [PROGRAM, ...words].map(platform === 'win32' ? forWindows : forPosix).join(' ');
}

const forPosix = (word: string) =>
  /^[\p{L}\p{M}\p{N}_./:@+,-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

function forWindows(word: string): string {
  if (/^[\p{L}\p{M}\p{N}_./\\:-]+$/u.test(word)) return word;
  // PowerShell would run these inside double quotes, and takes curly quotes for straight ones.
  return /["$`%“”„]/.test(word) ? `'${word.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${word}"`;
}
