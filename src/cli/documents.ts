import { isUtf8 } from 'node:buffer';
import { access, constants, realpath, stat } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { fileProblem, type Caller, type Editing, type OpenFile } from '../blog';
import { NotReadable, readOrdinaryFile, replaceFile } from '../disk/files';
import { MAX_FILE_CHARACTERS } from '../markdown/limits';
import { applyEdits } from '../markdown/text';

/** With its byte order mark, so that writing it back changes nothing but the edits. */
export async function textOnDisk(file: string): Promise<string> {
  const refusal = (message: string) => fileProblem([{ line: 1, message }]);
  const bytes = await readOrdinaryFile(file, MAX_FILE_CHARACTERS).catch((error: unknown) => {
    if (!(error instanceof NotReadable)) throw error;
    throw refusal(l10n.t('It is no ordinary file, or is over {0} MB.', MAX_FILE_CHARACTERS / 1e6));
  });
  if (isUtf8(bytes)) return bytes.toString();
  throw refusal(l10n.t('The file is not UTF-8. Open it in your editor, and save it as UTF-8.'));
}

/** A file as a host with no editor has it. */
export const openOnDisk = (file: string, caller: Pick<Caller, 'compare'>): OpenFile => ({
  text: () => textOnDisk(file),
  edit: (editing) => editOnDisk(file, editing),
  compare: async (title, onVelog) => caller.compare(title, onVelog, await textOnDisk(file)),
});

async function editOnDisk(file: string, editing: Editing): Promise<boolean> {
  // Replacing a file gets past its own permissions, and would replace a link to it.
  const real = await realpath(file);
  const { mode } = await stat(real);
  const isWritable = await access(real, constants.W_OK).then(
    () => (mode & 0o222) !== 0,
    () => false,
  );
  const text = await textOnDisk(real);
  const edits = editing(text);
  if (edits?.length && isWritable) await replaceFile(real, applyEdits(text, edits), { mode, isLocked: true });
  return edits !== undefined && (edits.length === 0 || isWritable);
}
