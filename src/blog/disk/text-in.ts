import { MAX_FILE_CHARACTERS } from '../../markdown/limits';
import { readOrdinaryFile } from './files';

/** Empty for a file that cannot be read. */
export async function textIn(file: string, unsaved: ReadonlyMap<string, string>): Promise<string> {
  const onDisk = async () => new TextDecoder().decode(await readOrdinaryFile(file, MAX_FILE_CHARACTERS));
  return unsaved.get(file) ?? onDisk().catch(() => '');
}
