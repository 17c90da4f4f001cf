import * as l10n from '@vscode/l10n';
import { NO_TRANSLATE, type Command } from '../command';

export const mcp: Command = {
  name: 'mcp',
  summary: () => l10n.t('Serve the Velog tools to an MCP client, on stdio'),
  details: () =>
    l10n.t(
      'An agent can read, save drafts and publish privately. Its workspace is the folders given, or else the working directory.',
    ),
  options: [
    {
      flags: '--folder <folder>',
      description: () => l10n.t('A folder whose files the tools may use. It can be repeated'),
      isRepeatable: true,
    },
    {
      flags: '--allow-public',
      description: () => l10n.t('Let an agent ask you to publish, or to change a public post'),
    },
    { flags: '--allow-profile', description: () => l10n.t('Let an agent ask you to change your profile') },
    { flags: '--read-only', description: () => l10n.t('Offer only the tools that change nothing') },
    {
      flags: '--disable-tool <name>',
      description: () => l10n.t('Withhold a tool. It can be repeated'),
      isRepeatable: true,
    },
    NO_TRANSLATE,
  ],
  examples: ['--folder ~/blog', '--read-only'],
  run: async (invocation) => (await import('../mcp/serve')).serve(invocation),
};
