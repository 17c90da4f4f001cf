import * as z from 'zod/mini';
import type { ValidImage } from '../images/validate';
import { isCdnAddress } from './addresses';
import { Connection, requestBody } from './connection';
import { VelogError } from './error';
import * as operations from './operations';
import type { Listed, OwnSeries, Post, PostInput, Series, Viewer } from './operations';
import { Pager, type Paging } from './pager';
import type { Account } from './session';

const MAX_PAGES = 20;

export interface Overview {
  time: number;
  account: Viewer;
  post: Post | undefined;
  series: OwnSeries[];
  /** Drafts and published posts: at least the newest page of each, and all that were released since `since`. */
  recent: Listed[];
}

/** What Velog files an upload under. */
export interface UploadPurpose {
  type: 'post' | 'profile';
  postId?: string;
}

/** The size of the larger of the two requests that could carry this post. */
export function requestBytes(input: PostInput): number {
  const variables = { input: { ...input, id: '0'.repeat(36) } };
  return Buffer.byteLength(requestBody(operations.writePost, variables));
}

/** The requests that saving a post is made of. */
export class VelogClient extends Connection {
  /** All that a save has to know, in one request unless a list is still newer than `since` at its end. */
  async overview(
    account: Account,
    wanted: { postId?: string; series: boolean; since: (now: number) => number },
    signal?: AbortSignal,
  ): Promise<Overview> {
    const { postId, series, since } = wanted;
    const variables = { id: postId, withPost: postId !== undefined, withSeries: series };
    const { data, time, viewer } = await this.read(account, operations.beforeSave, variables, signal);
    const recent = new Map<string, Listed>();
    for (const drafts of [false, true]) {
      const asPage = (posts: Listed[]) => ({ posts, hasMore: posts.length >= operations.PAGE_SIZE });
      // To Velog an empty cursor is none.
      const read = async ({ cursor = '' }: Paging) =>
        asPage((await this.read(account, operations.nextPage, { drafts, cursor }, signal)).data.posts);
      const pager = new Pager(operations.PAGE_SIZE);
      let page = asPage(drafts ? data.drafts : data.published);
      pager.advance(page, operations.PAGE_SIZE);
      for (let count = 1; ; count++) {
        for (const post of page.posts) recent.set(post.id, post);
        if (!pager.hasMore || (page.posts.at(-1)?.released_at ?? 0) < since(time) || count === MAX_PAGES) break;
        page = await pager.next(read);
      }
    }
    return {
      time,
      account: viewer,
      post: data.post ?? undefined,
      series: data.seriesList ?? [],
      recent: [...recent.values()],
    };
  }

  async post(account: Account, id: string, signal?: AbortSignal): Promise<Post | undefined> {
    return (await this.read(account, operations.readPost, { id }, signal)).data.post ?? undefined;
  }

  async writePost(account: Account, input: PostInput): Promise<Post> {
    return (await this.write(account, operations.writePost, { input })).writePost;
  }

  async editPost(account: Account, id: string, input: PostInput): Promise<void> {
    await this.write(account, operations.editPost, { input: { ...input, id } });
  }

  async createSeries(account: Account, name: string, slug: string): Promise<Series> {
    return (await this.write(account, operations.createSeries, { name, url_slug: slug })).createSeries;
  }

  async uploadImage(account: Account, image: ValidImage, purpose: UploadPurpose = { type: 'post' }): Promise<string> {
    const body = new FormData();
    body.set('type', purpose.type);
    if (purpose.postId) body.set('ref_id', purpose.postId);
    const file = new Blob([new Uint8Array(image.bytes)], { type: `image/${image.format}` });
    body.set('image', file, `image.${image.format}`);
    const address = z.object({ path: z.string() }).safeParse(await this.upload(account, body, file.size)).data?.path;
    if (address === undefined || !isCdnAddress(address)) throw new VelogError('strange-reply', 'no image address');
    return address;
  }
}
