// `npm run test:desktop`: the extension-host suite in desktop VS Code.
import { runTests } from '@vscode/test-electron';
import { prepareDesktop } from '../editor/harness/desktop';
import { getVsix } from '../editor/harness/get-vsix';
import { createProfile } from '../editor/harness/profile';
import { messageOf } from '../editor/harness/programs';
import { startFakeVelog } from '../fake-velog';
import { prepareSuite } from './prepare';

async function main() {
  const vsix = await getVsix();
  const velog = await startFakeVelog();
  const profile = await createProfile(velog);
  const prepared = await prepareSuite(velog);
  try {
    await runTests({
      vscodeExecutablePath: await prepareDesktop(profile, vsix),
      extensionDevelopmentPath: prepared.extension,
      extensionTestsPath: prepared.suite,
      extensionTestsEnv: profile.env,
      launchArgs: [prepared.workspace, ...profile.args, '--use-inmemory-secretstorage'],
    });
  } finally {
    await prepared.remove();
    await profile.remove();
    await velog.close();
  }
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
