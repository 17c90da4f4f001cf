import { ALL_TOOLS, listingOf } from '../../../src/agent/registry';
import type { Tool } from '../../../src/agent/tool';

const EFFECTS = {
  read: 'Changes nothing.',
  add: 'Adds something; withheld under `readOnly`.',
  change: 'Can replace something; withheld under `readOnly`.',
  profile: 'Offered only with `allowProfile`, and not under `readOnly`.',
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
    return `| \`${name}\` | ${(choices as string[] | undefined)?.join(', ') ?? type} | ${asCode(notes.filter(Boolean).join(' '))} |`;
  });
  const table = rows.length > 0 ? ['| Argument | Type | Notes |', '|-|-|-|', ...rows].join('\n') : '';
  return [`## \`${tool.name}\``, asCode(tool.description), `_${EFFECTS[tool.effect]}_`, table].join('\n\n');
}

export const toolsPage = () =>
  [
    '# Tools',
    'VS Code shows each as `mcp_velog_<name>`. [Agent chat](agent.md) describes results and errors.\nThis page is generated from `src/agent/tools/` by `npm run test:unit -- --update`.',
    ...ALL_TOOLS.map(section),
  ].join('\n\n');
