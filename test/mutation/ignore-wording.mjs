import { declareValuePlugin, PluginKind } from '@stryker-mutator/api/plugin';

const isMessage = (path) =>
  path.isStringLiteral() && path.key === 0 && path.parentPath.get('callee').matchesPattern?.('l10n.t');

export const strykerPlugins = [
  declareValuePlugin(PluginKind.Ignore, 'wording', {
    shouldIgnore: (path) => (isMessage(path) ? 'The wording of a message guards nothing.' : undefined),
  }),
];
