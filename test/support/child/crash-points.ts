// Loaded before the product, which keeps references to these functions.
import fs from 'node:fs';

let left = Number(process.env.CRASH_AT ?? Infinity);

/** A place between two effects. At the chosen one the process dies with no chance to tidy up. */
export function crashPoint(): void {
  if (left-- === 0) process.kill(process.pid, 'SIGKILL');
}

function watch(functions, name: string, matters: (file: string) => boolean = () => true) {
  const original = functions[name];
  functions[name] = (...args) => {
    if (matters(String(args[0]))) crashPoint();
    return original(...args);
  };
}

// Each replaced file, each released lock, and each file that is linked or removed.
watch(fs, 'rename');
watch(fs, 'rmdir');
watch(fs.promises, 'link');
watch(fs.promises, 'rm', (file) => !file.endsWith('.tmp'));
