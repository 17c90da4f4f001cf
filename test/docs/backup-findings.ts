import { rmSync } from 'node:fs';
import type { Finding } from '../../src/backup/findings';
import { A, imageOf, reseal, type Backup } from '../support/backups';
import type { Writer } from '../support/writer';

export interface BackupExample {
  means: string;
  /** Each damage is done to a sound backup, and the page shows the level and the message that it then gets. */
  examples: Record<string, (backup: Backup, velog: Writer['velog']) => unknown>;
}

export const BACKUP_FINDINGS: Record<Finding['kind'], BackupExample> = {
  missing: {
    means:
      'It is an error when the manifest, an image or a link names a file that is not there. It is only a warning when the path leads nowhere on Velog either, when Velog no longer has the image, or when the record of uploads lacks its address.',
    examples: {
      'You deleted the file of a post.': (backup) => rmSync(backup.at(A)),
      'A post was written on Velog with a local path.': (backup, velog) => {
        velog.addPost({ username: 'mina', title: 'c', body: '![](result.png)' });
        return backup.run();
      },
    },
  },
  label: {
    means: 'The id or the visibility in the manifest disagrees with the file, or with Velog. This is always an error.',
    examples: { 'You made a post private on Velog.': (_, velog) => (velog.posts[0]!.is_private = true) },
  },
  changed: {
    means:
      'It is an error when the bytes of an image or of comments differ, when a post is no longer text with a `velog_id` and a body, or when a file that passes for untouched differs from Velog. Any other change to a post has the level `edit`, since the check cannot tell your edit from damage that leaves readable text.',
    examples: {
      'An image was overwritten.': (backup) => backup.write(imageOf(backup), 'x'),
      'You edited the file of a post.': (backup) => backup.edit(A, 'some words', 'other words'),
      'You edited a post on Velog.': (_, velog) => (velog.posts[0]!.body += '\n\nMore.'),
    },
  },
  gap: {
    means:
      'It is an error when a file, or a post on Velog, is not in the manifest, or when the last run was not complete. It is only a warning for a file beside `posts/`, `images/` and `comments/`, and for an image at an older host that an earlier release left out.',
    examples: {
      'You added `posts/new.md`.': (backup) => backup.write('posts/new.md', 'Words.'),
      'You added `README.md`.': (backup) => backup.write('README.md', 'Words.'),
    },
  },
  anchor: {
    means: 'A link leads to a heading that its post does not have. This is always a warning.',
    examples: { 'A post links to `#setup`.': (backup) => reseal(backup, A, '\n\n[The setup](#setup)') },
  },
};
