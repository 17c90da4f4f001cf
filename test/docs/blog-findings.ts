import type { BlogFinding } from '../../src/blog/check/blog';
import { GITHUB_TOKEN } from '../support/credentials';

export interface BlogExample {
  means: string;
  /** The one clear fix that it can have, if any. */
  fix?: string;
  /** The body of a post on Velog that gets the finding. */
  example?: string;
  /** The tags of each of several posts. */
  tags?: string[];
}

export const BLOG_FINDINGS: Record<BlogFinding['kind'], BlogExample> = {
  credential: {
    means: 'A post, or its title, description or tags, seems to hold [a key or a password](markdown.md#credentials).',
    example: `export GITHUB_TOKEN=${GITHUB_TOKEN}`,
  },
  'dead-link': {
    means: "A link leads to a post of yours that is gone or not public, to a file, or to Velog's editor.",
    fix: 'If just one public post has that name, the fix links to it.',
    example: 'Read [the next part](part-2.md).',
  },
  'missing-heading': {
    means: 'A link leads to a heading that the post does not have.',
    fix: 'If just one heading differs only in letter case or signs, the fix links to it.',
    example: 'See [the setup](#Setup).\n\n## Setup',
  },
  'missing-picture': {
    means: 'Velog no longer has a picture or a thumbnail, or its address is a path on a computer.',
    example: '![The result](result.png)',
  },
  junk: {
    means: 'Readers see some syntax as it is typed.',
    fix: 'If the syntax has a [translation](markdown.md#translation), that is the fix.',
    example: '- [x] Write the post',
  },
  'similar-tags': {
    means: 'Two tags seem to mean the same, such as `react` and `reactjs`. The message counts the posts of each.',
    fix: 'If only their spelling differs, the fix takes the one that is used more.',
    tags: ['spring-boot', 'spring-boot', 'SpringBoot'],
  },
};
