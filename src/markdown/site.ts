/** A program that reads the writer's files besides us. `mdx` is also what an `.mdx` file is read by. */
export type Tool = 'obsidian' | 'jekyll' | 'hexo' | 'hugo' | 'mdx' | 'astro';

/** What lies around a file. It settles text that could be syntax or could be words. */
export interface Site {
  tools: readonly Tool[];
  /** Jekyll's `url` and `baseurl`. */
  url?: string;
  baseurl?: string;
}

export const NO_SITE: Site = { tools: [] };

export const uses = ({ tools }: Site, ...wanted: Tool[]) => wanted.some((tool) => tools.includes(tool));
