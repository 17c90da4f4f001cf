import * as l10n from '@vscode/l10n';
import { clipped } from '../result-size';
import { defineTool } from '../tool';

const MOST_LINES = 16;

export const diagnose = defineTool({
  name: 'diagnose',
  title: () => l10n.t('Check the connection'),
  effect: 'read',
  loadsSignIn: true,
  description:
    "Check the network, the sign-in and whether Velog's API has changed, writing nothing. Use it when calls keep failing. Its report is safe to share.",
  input: {},
  async run(_, { blog, caller }) {
    const { ok, checks, report } = await blog.diagnose({ caller });
    const lines = checks.map(({ id, status, detail, next }) => ({ id, status, detail: clipped(detail, 200), next }));
    return { ok, checks: lines.slice(0, MOST_LINES), report: clipped(report, 2_000) };
  },
});
