import * as l10n from '@vscode/l10n';
import { brief, nameOfState, nameOfVisibility, type SyncStatus } from '../../blog';
import { groupBy } from '../../group-by';
import { withCaller } from '../caller';
import type { Command } from '../command';
import { openSignedIn } from '../open-blog';
import { postsAmong } from '../choose-files';
import { filesAt, shownPath } from '../paths';
import { table } from '../terminal/table';
import { styled } from '../terminal/terminal';

export const status: Command = {
  name: 'status',
  args: '[paths...]',
  summary: () => l10n.t('Show which posts have changed, here or on Velog'),
  examples: ['', 'posts --json'],
  async run(invocation) {
    const { terminal, args } = invocation;
    const paths = args.length > 0 ? args : ['.'];
    const files = postsAmong(terminal, await filesAt(paths));
    const opened = await openSignedIn(invocation);
    const statuses = new Map<string, SyncStatus | undefined>();
    for (const [workspace, group] of groupBy(files, (chosen) => chosen.workspace)) {
      opened.workIn(workspace);
      const found = await withCaller(invocation, ['status', ...paths], (caller) =>
        opened.blog.statusOfFiles({ files: group.map(({ file }) => file), caller }),
      );
      group.forEach(({ file }, index) => statuses.set(file, found[index]));
    }

    const rows = files.map(({ file }) => ({ path: shownPath(file), ...statuses.get(file) }));
    const cells = rows.map(({ path, state, post }) => [
      styled(colorOf(state), state ? nameOfState(state) : l10n.t('not on Velog')),
      post && state !== 'deleted' ? nameOfVisibility(post.visibility) : '',
      path,
      styled('dim', brief(post?.title ?? '', 40)),
    ]);
    for (const line of table(cells)) terminal.print(...line);
    const entries = rows.map(({ path, state = 'new', post }) => ({
      ...{ path, ok: true, state },
      post: post ? { id: post.id, url: post.url, visibility: post.visibility, title: post.title } : null,
    }));
    return { json: { files: entries } };
  },
};

const colorOf = (state: SyncStatus['state'] | undefined) =>
  state === undefined ? 'cyan' : state === 'in-sync' ? 'green' : state.startsWith('changed-') ? 'yellow' : 'red';
