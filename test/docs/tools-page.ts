import { ALL_TOOLS, listingOf } from '../../src/agent/registry';
import type { Tool } from '../../src/agent/tool';
import { requireDescribed } from './described';
import { blocks, code, generatedFrom, table } from './markdown';

const EFFECTS: Record<Tool['effect'], { title: string; note: string }> = {
  read: { title: 'Tools that change nothing', note: 'These are the only tools on offer under `readOnly`.' },
  add: { title: 'Tools that add something', note: 'These are withheld under `readOnly`.' },
  change: { title: 'Tools that can replace something', note: 'These are withheld under `readOnly`.' },
  profile: {
    title: 'Tools that change your profile',
    note: 'These are offered only with `allowProfile`, and not under `readOnly`.',
  },
};

const asCode = (text: string) => text.replace(/\b[a-z]+(_[a-z]+)+\b/g, '`$&`');

function section(tool: Tool) {
  const { properties = {}, required = [] } = listingOf(tool, { allowPublic: true }).inputSchema;
  const rows = Object.entries(properties).map(([name, schema]) => {
    const { type, enum: choices, description, default: fallback, minimum, maximum } = schema as Record<string, unknown>;
    const notes = [
      required.includes(name) && 'Required.',
      name === 'is_private' && 'Only with `allowPublic`.',
      description as string | undefined,
      minimum === 1 && `1 to ${maximum}.`,
      fallback !== undefined && `Default: ${JSON.stringify(fallback)}.`,
    ];
    const shownType = (choices as string[] | undefined)?.join(', ') ?? String(type);
    return [code(name), shownType, asCode(notes.filter(Boolean).join(' '))];
  });
  return blocks(
    `### ${code(tool.name)}`,
    asCode(tool.description),
    rows.length > 0 && table(['Argument', 'Type', 'Notes'], rows),
  );
}

export function toolsPage() {
  requireDescribed(
    ALL_TOOLS.map(({ effect }) => effect),
    Object.keys(EFFECTS),
    'test/docs/tools-page.ts',
  );
  return blocks(
    '# Tools',
    generatedFrom('the records in `src/agent/tools/`'),
    'These are the tools that an agent can call, in the words that the agent reads. VS Code shows each as `mcp_velog_<name>`.\n[Agents](agent.md) describes results and errors, and [Settings](settings.md) says how to withhold a tool.',
    ...Object.entries(EFFECTS).flatMap(([effect, { title, note }]) => [
      `## ${title}`,
      note,
      ...ALL_TOOLS.filter((tool) => tool.effect === effect).map(section),
    ]),
  );
}
