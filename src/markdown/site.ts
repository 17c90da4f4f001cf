/** A program that reads the writer's files besides us. `mdx` is also what an `.mdx` file is read by. */
export type Tool = 'obsidian' | 'jekyll' | 'hexo' | 'hugo' | 'mdx' | 'astro';

/** What lies around a file. It settles text that could be syntax or could be words. */
export interface Site {
  tools: readonly Tool[];
  /** The post says `render_with_liquid: false`. */
  isLiquidOff?: boolean;
  /** Those of Jekyll's settings that are an address or a path, such as `url` and `baseurl`. */
  addresses?: ReadonlyMap<string, string>;
}

export const NO_SITE: Site = { tools: [] };

export const uses = ({ tools }: Site, ...wanted: Tool[]) => wanted.some((tool) => tools.includes(tool));

/** `url` and `baseurl` mean the site's own files, which are looked for on disk. */
export const SITE_SETTING = /(?<!\\)\{\{-?\s{0,9}site\.(?!url\b|baseurl\b)([\w-]{1,60})\s{0,9}-?\}\}/g;

export const withSettings = (text: string, { addresses }: Site) =>
  text.replace(SITE_SETTING, (typed, name: string) => addresses?.get(name) ?? typed);
