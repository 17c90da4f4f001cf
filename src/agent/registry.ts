import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { hostNames, Problem, type Permissions } from '../blog';
import type { Tool } from './tool';
import { backupTools } from './tools/backup';
import { blogTools } from './tools/blogs';
import { diagnose } from './tools/diagnose';
import { drawingTools } from './tools/drawing';
import { fileTools } from './tools/files';
import { getPost } from './tools/get-post';
import { listTools } from './tools/lists';
import { ownBlogTools } from './tools/own-blog';
import { planTools } from './tools/plans';
import { profileTools } from './tools/profile';
import { seriesTools } from './tools/series';
import { writingTools } from './tools/writing';

export const ALL_TOOLS: readonly Tool[] = [
  getPost,
  ...listTools,
  ...blogTools,
  ...fileTools,
  ...drawingTools,
  ...writingTools,
  ...ownBlogTools,
  ...seriesTools,
  ...planTools,
  ...backupTools,
  diagnose,
  ...profileTools,
];

/** The one rule for which tools exist. It is asked when they are listed, and again for each call. */
export function withheldBy({ name, effect }: Tool, permissions: Permissions): keyof Permissions | undefined {
  if (permissions.disabledTools.includes(name)) return 'disabledTools';
  if (permissions.readOnly && effect !== 'read') return 'readOnly';
  return effect === 'profile' && !permissions.allowProfile ? 'allowProfile' : undefined;
}

export const offeredTools = (permissions: Permissions) => ALL_TOOLS.filter((tool) => !withheldBy(tool, permissions));

const FAR_BOUND = 3_000;

export function listingOf(tool: Tool, permissions: Pick<Permissions, 'allowPublic'>): Listing {
  const { name, description, effect } = tool;
  const schema = z.toJSONSchema(tool.input(permissions), {
    io: 'input',
    // Every chat pays for the list. These bounds still hold, and tell a model nothing.
    override({ jsonSchema }) {
      for (const key of ['maximum', 'maxLength', 'maxItems'] as const)
        if ((jsonSchema[key] ?? 0) >= FAR_BOUND) jsonSchema[key] = undefined;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
      if (jsonSchema.minimum === 0 && jsonSchema.default === 0) delete jsonSchema.minimum;
    },
  });
  delete schema.$schema;
  const annotations = {
    readOnlyHint: effect === 'read',
    destructiveHint: effect === 'change' || effect === 'profile',
    openWorldHint: tool.showsStrangers === true,
  };
  return { name, title: tool.title(), description, inputSchema: schema as Listing['inputSchema'], annotations };
}

export function offered(name: string, permissions: Permissions): Tool {
  const tool = ALL_TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Problem('tool.unknown', { what: `There is no tool "${name.slice(0, 64)}".` });
  const setting = withheldBy(tool, permissions);
  if (!setting) return tool;
  throw new Problem('tool.withheld', {
    what: `${name} is withheld by the setting ${hostNames.setting(setting)}.`,
    next: 'Only the person may change that.',
  });
}
