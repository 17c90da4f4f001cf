import { FileMemo } from '../disk/file-memo';
import { textIn } from '../disk/text-in';
import { isMarkdownName, type Workspace } from '../disk/workspace';
import { postIdIn } from '../sync/post-file';

const READ_AT_ONCE = 16;

/** Which Markdown file carries which `velog_id`. A file is read again only when it has changed. */
export class FileIndex {
  readonly #files = new FileMemo<string | undefined>();

  /** The files of each post, shallowest first. */
  async scan(workspace: Workspace, unsaved: ReadonlyMap<string, string>): Promise<Map<string, string[]>> {
    const files = (await workspace.files()).filter(isMarkdownName);
    const byPost = new Map<string, string[]>();
    for (let from = 0; from < files.length; from += READ_AT_ONCE) {
      const batch = files.slice(from, from + READ_AT_ONCE);
      const ids = await Promise.all(batch.map((file) => this.idOf(file, unsaved)));
      batch.forEach((file, index) => {
        const id = ids[index];
        if (!id) return;
        const carriers = byPost.get(id) ?? [];
        byPost.set(id, carriers);
        carriers.push(file);
      });
    }
    return byPost;
  }

  async idOf(file: string, unsaved: ReadonlyMap<string, string>): Promise<string | undefined> {
    const read = async () => postIdIn(await textIn(file, unsaved));
    return unsaved.has(file) ? read() : this.#files.of(file, read);
  }
}
