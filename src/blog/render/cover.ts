import { realpath } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import type { Cover } from '../../diagram/description';
import { createFile } from '../../disk/files';
import { portableStem } from '../../disk/names';
import { fieldEdits } from '../../markdown/front-matter/set-field';
import { parsePost } from '../../markdown/post';
import type { Job } from '../document/job';
import { Problem } from '../model/problem';
import type { Question } from '../model/question';
import { brief } from '../model/wording';
import { confine, type Scope } from '../workspace/confine';
import type { Renderer } from './renderer';

/** What a post's cover would say, the thumbnail that it has now, and the way to give it a new one. */
export async function openCover(job: Job & { renderer: Renderer }, { file }: { file: string }) {
  await confirmCoverFolder(job, file);
  const post = await job.host.documents.open(file, job.caller);
  const text = await post.text();
  if (!fieldEdits(text, 'thumbnail', '')) {
    const what = l10n.t('The front matter is never closed. End it with a line like its first.');
    throw new Problem('file.flawed', { what });
  }
  const { title, fields } = parsePost(text, path.basename(file));
  const cover: Cover = {
    title: brief(title.value, 200),
    kicker: fields.series && brief(fields.series.value, 60),
    tags: fields.tags?.value.slice(0, 6).map((tag) => brief(tag, 40)),
  };
  const save = async (chosen: Cover) => {
    const { finished, problems } = await job.renderer.render({ drawing: { kind: 'cover', cover: chosen } });
    if (!finished) throw new Problem('drawing.failed', { what: problems.map(({ message }) => message).join(' ') });
    const name = await saveBeside(file, finished.png);
    await job.host.documents.open(file, job.caller);
    return { name, isSet: await post.edit((now) => fieldEdits(now, 'thumbnail', name)) };
  };
  return { cover, thumbnail: fields.thumbnail?.value || undefined, save };
}

/** One question covers the folder that gets the picture and the file that is changed, which a link can set apart. */
async function confirmCoverFolder(scope: Omit<Scope, 'unsaved'>, file: string): Promise<void> {
  const paths = [path.join(await realpath(path.dirname(file)), path.basename(file)), await realpath(file)];
  const message = l10n.t('Save a cover outside the workspace, or in a hidden folder?');
  const unasked: Question[] = [
    { id: 'outside-folder', message, detail: [...new Set(paths)].join('\n'), choices: ['save-cover'] },
  ];
  await confine(scope, path.dirname(file), 'folder', () => unasked.pop());
  await confine(scope, file, 'file', () => unasked.pop());
}

/** Never over another file. Resolves with its name. */
async function saveBeside(file: string, png: Uint8Array): Promise<string> {
  const stem = portableStem(path.parse(file).name) || 'post';
  for (let copy = 1; ; copy++) {
    const name = `${stem}-cover${copy > 1 ? `-${copy}` : ''}.png`;
    if (await createFile(path.join(path.dirname(file), name), png)) return name;
  }
}
