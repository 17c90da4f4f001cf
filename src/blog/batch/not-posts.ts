import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { exists } from '../../disk/files';
import { foldersUp, relativePath } from '../../disk/paths';
import type { FrontMatter } from '../../markdown/front-matter/fields';
import { uses } from '../../markdown/site';
import type { Job } from '../document/job';
import { parseDate } from '../model/dates';
import { hiddenBySite } from '../workspace/hidden-by-site';
import { siteOf } from '../workspace/sites';
import type { Workspace } from '../workspace/workspace';

const DAY_MS = 86_400_000;
const PAGE_NAME = /^(_index|404)\./i;
const PAGE_LAYOUT = /^(layout|type) *[:=] *["']?(page|home|about|archives?|categories|tags|search)["']?\s*$/m;

/** Where a site keeps its posts, from its top folder. Its themes and gems have sample posts of their own. */
const IN_POSTS = /^(?!(?:vendor|themes|_site|public)\/)(?:.*\/)?_(?:posts|drafts)\//;
const IN_HUGO_SECTION = /^content\/[^/]+\/(?!index\.[^/]*$)/;

/** Whether a site generator shows a file as a page, or not at all. Only a site within `foundIn` is heeded. */
async function isSitePage(
  { file, foundIn }: { file: string; foundIn?: string },
  { content }: FrontMatter,
  workspace: Workspace,
): Promise<boolean> {
  if (PAGE_NAME.test(path.basename(file)) || PAGE_LAYOUT.test(content)) return true;
  for (const top of foundIn === undefined ? [] : foldersUp(path.dirname(file), foundIn).reverse()) {
    const has = (name: string) => exists(path.join(top, name));
    if ((await has('_posts')) || (await has('source/_posts'))) return !IN_POSTS.test(relativePath(top, file));
    if ((await has('content')) && uses(await siteOf(top, '', workspace), 'hugo'))
      return !IN_HUGO_SECTION.test(relativePath(top, file));
  }
  return false;
}

/** Why a post's dates keep it off its own site today. A day is allowed for the time zone. */
function whyNotShownNow({ startDates, endDate }: FrontMatter, time: number | undefined, now: number) {
  if ([time, ...startDates.map(parseDate)].some((start) => start !== undefined && start > now + DAY_MS))
    return l10n.t('Its date is in the future.');
  return (parseDate(endDate ?? '') ?? Infinity) < now ? l10n.t('Its expiry date has passed.') : undefined;
}

/** Why the writer's own site does not show a file as a post. `time` is its date. */
export async function whyNotShown(
  { workspace, host }: Job,
  chosen: { file: string; foundIn?: string; skipsDraft?: boolean },
  frontMatter: FrontMatter,
  time: number | undefined,
): Promise<string | undefined> {
  if (!chosen.skipsDraft && chosen.foundIn === undefined) return undefined;
  if (await isSitePage(chosen, frontMatter, workspace)) return l10n.t('It is a page of its site, and no post.');
  if (!chosen.skipsDraft) return undefined;
  return (
    whyNotShownNow(frontMatter, time, host.clock.now()) ?? hiddenBySite(chosen.file, frontMatter.draftMarks, workspace)
  );
}
