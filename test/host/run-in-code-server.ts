import type { ProxiedVelog } from '../editor/harness/profile';
import { quickInputOf } from '../editor/harness/quick-input';
import { startSession } from '../editor/harness/session';
import { BOOT_TIMEOUT, waitFor } from '../editor/harness/wait';
import type { PreparedSuite } from './prepare';

/** Runs the suite in code-server's extension host. The exit code is 0 when every check passed. */
export async function runInCodeServer(velog: ProxiedVelog, { extension, suite, workspace, token }: PreparedSuite) {
  const session = await startSession(velog);
  try {
    const log: string[] = [];
    let outcome: { exitCode: number } | undefined;
    const page = await session.browser.newPage();
    // VS Code reports a test run to these two globals of the page.
    await page.exposeFunction('codeAutomationLog', (_type: string, args: unknown[]) => log.push(args.join(' ')));
    await page.exposeFunction('codeAutomationExit', (exitCode: number) => (outcome = { exitCode }));

    const { server } = session;
    const payload = { extensionDevelopmentPath: server.uriOf(extension), extensionTestsPath: server.uriOf(suite) };
    const url = server.urlFor(workspace, payload);
    await page.goto(url.href, { timeout: BOOT_TIMEOUT });

    const tokenBox = page.locator('.quick-input-box input[type=password]');
    await waitFor('Sign In, or the suite to end', async () => outcome ?? tokenBox.isVisible(), BOOT_TIMEOUT);
    if (!outcome) await quickInputOf(page).fillInput(token);

    const { exitCode } = await waitFor('the suite to end', () => outcome, BOOT_TIMEOUT);
    return { exitCode, log: log.join('\n') };
  } finally {
    await session.close();
  }
}
