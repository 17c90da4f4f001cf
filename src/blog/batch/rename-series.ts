import { editSeries, type SeriesEdit } from '../push/edit-series';
import type { PushJob } from '../push/job';
import { brief } from '../model/wording';
import { readOwnPost } from '../remote/own-post';
import { filesByPost } from '../workspace/post-index';
import { followInFile } from './follow';
import { unasked } from './send-entry';

/** Edits a series, and gives its posts' files its new name. With the old one, a later save would make a second series. */
export async function editSeriesAndFiles(job: PushJob, edit: SeriesEdit) {
  const edited = await editSeries(job, edit);
  const [{ before, after }, warnings] = [edited, [] as string[]];
  if (edit.isDryRun || before.name === after.name) return { ...edited, warnings };
  const files = await filesByPost(job);
  for (const { id, title } of after.posts) {
    if (!files.has(id) && !(await job.records.get(id))?.path) continue;
    const post = await readOwnPost(job, id, job.caller.signal);
    const earlier = { ...post, series: post.series && { ...post.series, name: before.name } };
    const warning = await unasked(job, (quiet) => followInFile(quiet, {}, earlier, post, files.get(id) ?? []));
    if (warning) warnings.push(`${brief(title)}: ${warning}`);
  }
  return { ...edited, warnings };
}
