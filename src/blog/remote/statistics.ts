import { groupBy } from '../../group-by';
import type { Summary } from '../../velog/reading';

const sum = (posts: readonly Summary[], count: 'views' | 'likes' | 'comments_count') =>
  posts.reduce((total, post) => total + (post[count] ?? 0), 0);

const totalsOf = (posts: readonly Summary[]) => ({
  posts: posts.length,
  views: sum(posts, 'views'),
  likes: sum(posts, 'likes'),
  comments: sum(posts, 'comments_count'),
});

/** Nobody can read a private post, so it would only drag the figure down. */
function viewsPerPost(posts: readonly Summary[]): number {
  const readable = posts.filter((post) => !post.is_private);
  return Math.round(sum(readable, 'views') / Math.max(1, readable.length));
}

/** Lists are whole, and most read first; years are newest first, in UTC. */
export function statisticsOf(posts: readonly Summary[]) {
  const yearOf = (post: Summary) => [String(new Date(post.released_at).getUTCFullYear())];
  return {
    totals: totalsOf(posts),
    posts: posts
      .map((post) => ({
        ...post,
        views: post.views ?? 0,
        likes: post.likes ?? 0,
        comments_count: post.comments_count ?? 0,
      }))
      .sort((a, b) => b.views - a.views || b.likes - a.likes),
    tags: [...groupBy(posts, (post) => post.tags)]
      .map(([tag, group]) => ({
        tag,
        ...totalsOf(group),
        views_per_post: viewsPerPost(group),
      }))
      .sort((a, b) => b.views - a.views || b.posts - a.posts),
    series: [...groupBy(posts, (post) => (post.series ? [post.series.id] : []))]
      .map(([id, group]) => ({ id, name: group[0]?.series?.name ?? '', ...totalsOf(group) }))
      .sort((a, b) => b.views - a.views || b.posts - a.posts),
    years: [...groupBy(posts, yearOf)]
      .map(([year, group]) => ({ year: Number(year), ...totalsOf(group) }))
      .sort((a, b) => b.year - a.year),
  };
}
