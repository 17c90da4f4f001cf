import { readFileSync, realpathSync } from 'node:fs';
import type { OpenFile } from '../../src/blog';
import { replaceFile } from '../../src/disk/files';
import { applyEdits } from '../../src/markdown/text';

/** A file on disk, as a host with no editor has it. */
export const openOnDisk = (file: string, onCompare: (onVelog: string) => unknown = () => undefined): OpenFile => ({
  text: () => Promise.resolve(readFileSync(file, 'utf8')),
  compare: (_, onVelog) => Promise.resolve(void onCompare(onVelog)),
  async edit(editing) {
    const text = readFileSync(file, 'utf8');
    const edits = editing(text);
    if (edits?.length) await replaceFile(realpathSync(file), applyEdits(text, edits), { flush: false, isLocked: true });
    return edits !== undefined;
  },
});
