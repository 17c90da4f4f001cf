import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { partsOfSeries, postIdsOf, type SeriesPosts } from '../../blog';
import { isUuid } from '../../velog/addresses';
import { listsPage } from '../result-size';
import { defineTool, type ToolContext } from '../tool';
import { offset } from './arguments';
import { about, identityOf } from './results';

const seriesId = z.string().max(300).describe('Or the name of one of yours.');

const idOf = async (given: string, { blog, caller }: ToolContext) =>
  isUuid(given.trim()) ? given.trim().toLowerCase() : (await blog.requireSeries({ name: given, caller })).id;

function pageOf(series: SeriesPosts, from: number, more: object = {}) {
  const { id, name, posts, hidden } = series;
  // Nothing tells whose an empty series is.
  const head = { ...about(series, posts[0]?.user.username ?? ''), ...more, id, name, posts_total: posts.length };
  return listsPage({ ...head, hidden_posts: hidden || undefined }, { posts: posts.map(identityOf) }, from);
}

const getSeries = defineTool({
  name: 'get_series',
  title: () => l10n.t('Read a series'),
  effect: 'read',
  showsStrangers: true,
  description: "List a series' posts in order.",
  input: { id: seriesId, offset },
  async run(args, context) {
    const series = await context.blog.readSeries({ id: await idOf(args.id, context), caller: context.caller });
    if (args.offset === 0) await context.reads.noteRead(series.id, partsOfSeries(series.name, postIdsOf(series)));
    return pageOf(series, args.offset);
  },
});

const setSeries = defineTool({
  name: 'set_series',
  title: () => l10n.t('Rename or reorder a series'),
  effect: 'change',
  description: 'Rename or reorder one of your series, after a dialog. One with public posts needs allowPublic.',
  input: {
    id: seriesId,
    name: z.string().optional(),
    post_ids: z.array(z.string()).max(10_000).optional().describe('All its posts, in the new order.'),
  },
  async run({ id, name, post_ids }, context) {
    const { blog, caller, reads } = context;
    const postIds = post_ids?.map((each) => each.trim().toLowerCase());
    const { isChanged, after, warnings } = await blog.editSeries({
      id: await idOf(id, context),
      name,
      postIds,
      reads,
      caller,
    });
    const page = pageOf(after, 0, {
      action: isChanged ? 'updated' : 'unchanged',
      ...(warnings.length > 0 && { warnings: warnings.slice(0, 10) }),
    });
    // It takes no offset: get_series has the rest.
    return { ...page, next_offset: undefined };
  },
});

export const seriesTools = [getSeries, setSeries];
