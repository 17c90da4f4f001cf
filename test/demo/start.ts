// `npm start`: the packaged extension in a real editor, on a copy of the sample blog, against the fake Velog.
// `npm run dev`: the same with the extension of this checkout, built on each change and open to a debugger.
import { cp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { getVsix, PROJECT_ROOT } from '../editor/harness/get-vsix';
import { createProfile, isRouteChecked, type Profile } from '../editor/harness/profile';
import { messageOf } from '../editor/harness/programs';
import { startFakeVelog } from '../fake-velog';
import { openEditor, type DemoEditor } from './open-editor';
import { arrivalReporter } from './report-arrivals';
import { startWatchBuild } from './watch-build';

const isDeveloping = process.argv.includes('--develop');
const USERNAME = 'demo';
/** The series that the Korean sample post names. */
const SERIES = '산책 일기';
const TOKEN_FILE = 'demo-token.txt';

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

async function copySampleBlog(profile: Profile, token: string) {
  const workspace = path.join(profile.dir, 'sample-blog');
  await cp(path.join(PROJECT_ROOT, 'test', 'sample-blog'), workspace, { recursive: true });
  await writeFile(path.join(workspace, TOKEN_FILE), `${token}\n`);
  return workspace;
}

const instructions = (editor: DemoEditor, token: string) => `
${editor.whereabouts}

1. Press F1, run "Velog: Sign In" and paste this token (it is also in ${TOKEN_FILE}):

   ${token}

2. Open a post and run "Velog: Save as Draft". README.md has more to try.

This Velog is a fake on your machine, so links to velog.io will not show its posts.
What it receives is listed below. Ctrl+C ends the demo and removes the copy of the blog.
`;

async function main() {
  console.log(isDeveloping ? 'Building the extension …' : 'Packaging the extension …');
  if (isDeveloping) await startWatchBuild();
  const vsix = isDeveloping ? undefined : await getVsix();
  const velog = await startFakeVelog();
  velog.addUser({ username: USERNAME });
  velog.addSeries({ username: USERNAME, name: SERIES });
  const token = velog.token(USERNAME);

  const profile = await createProfile(velog, { 'workbench.startupEditor': 'readme' });
  let editor: DemoEditor | undefined;
  try {
    const workspace = await copySampleBlog(profile, token);
    console.log('Starting the editor …');
    editor = await openEditor(profile, workspace, vsix);
    console.log(instructions(editor, token));

    const reportArrivals = arrivalReporter(velog);
    while (!interruption.signal.aborted) {
      // Throws, and so ends the demo, should a window turn out not to reach the fake.
      await isRouteChecked(profile);
      reportArrivals();
      await delay(250);
    }
  } finally {
    await editor?.stop();
    await profile.remove();
    await velog.close();
  }
}

main().catch((error: unknown) => {
  if (!interruption.signal.aborted) console.error(messageOf(error));
  process.exit(1);
});
