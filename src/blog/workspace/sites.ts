import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { FileMemo } from '../../disk/file-memo';
import { readText } from '../../disk/files';
import { foldersUp } from '../../disk/paths';
import { memoized } from '../../markdown/memoized';
import type { Site, Tool } from '../../markdown/site';
import type { Workspace } from './workspace';

const LARGEST_CONFIG = 1_000_000;

/** What each tool keeps in the top folder of a site. */
const MARKERS: [Tool, RegExp][] = [
  ['obsidian', /^(\.obsidian|quartz\.config\.\w+)$/m],
  [
    'hugo',
    /^(hugo\.(toml|ya?ml|json)|\.hugo_build\.lock|archetypes)$|^config(\.toml|\.ya?ml)?$[^]*^content$[^]*^(layouts|themes|static|go\.mod)$|^config\.toml$[^]*^content$/m,
  ],
  ['mdx', /^docusaurus\.config\.\w+$/m],
  ['astro', /^astro\.config\.\w+$/m],
  ['hexo', /^_config\.ya?ml$[^]*^(scaffolds|source)$/m],
];

const sites = memoized<Workspace, Map<string, Promise<Site>>>(() => new Map());

/** The tools that read a file, by its name and the folders above it in the workspace. */
export async function siteOf(folder: string | undefined, fileName: string, workspace: Workspace): Promise<Site> {
  const known = sites(workspace);
  if (folder !== undefined && !known.has(folder)) known.set(folder, siteAround(folder, workspace.folderOf(folder)));
  const site = (await known.get(folder ?? '')) ?? { tools: [] };
  return /\.mdx$/i.test(fileName) ? { ...site, tools: [...site.tools, 'mdx'] } : site;
}

async function siteAround(folder: string, top: string | undefined): Promise<Site> {
  const tools = new Set<Tool>();
  let config: string | undefined;
  for (const each of foldersUp(folder, top)) {
    const names = (await readdir(each).catch(() => [])).sort().join('\n');
    for (const [tool, marker] of MARKERS) if (marker.test(names)) tools.add(tool);
    const name = /^_config\.ya?ml$/m.exec(names)?.[0];
    config ??= name && path.join(each, name);
  }
  // Hexo has `_config.yml` and `_posts` too, but keeps its posts under `source`.
  const [posts, source] = /([\\/]source)?[\\/]_(?:posts|drafts)(?:[\\/]|$)/.exec(folder) ?? [];
  if (posts ?? (config && !tools.has('hexo'))) tools.add(source ? 'hexo' : 'jekyll');
  if (tools.has('jekyll')) tools.delete('hexo');
  return { tools: [...tools], addresses: config ? await addressesIn(config) : undefined };
}

const settings = new FileMemo<Map<string, string>>();

/** Only plain addresses and paths are read, since a site's settings can hold keys. */
const addressesIn = (config: string) =>
  settings.of(config, async () => {
    const text = await readText(config, LARGEST_CONFIG).catch(() => '');
    const lines = text.matchAll(
      /^\uFEFF?([\w-]+)[ \t]*:[ \t]*["']?((?:https?:\/)?\/[\w./~%-]*(?::\d+[\w./~%-]*)?)(?=["'\s]|$)/gm,
    );
    return new Map(
      Array.from(lines, ([, name = '', value = '']) => [name, value] as const).filter(
        ([name]) => !/hook|key|token|secret/i.test(name),
      ),
    );
  });
