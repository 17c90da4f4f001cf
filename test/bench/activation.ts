import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { launchEditor, type Editor } from '../editor/harness';
import { startFakeVelog } from '../fake-velog';

const RELOADS = 5;

/** Activation of the packaged extension in the real editor, for a writer who is signed in. */
export async function benchActivation(): Promise<{ measure: string; result: string; goal: string }[]> {
  const velog = await startFakeVelog();
  const workspace = await mkdtemp(path.join(tmpdir(), 'velog-bench-'));
  let editor: Editor | undefined;
  try {
    editor = await launchEditor({ velog, workspace });
    velog.addUser({ username: 'bench' });
    await editor.signIn(velog.token('bench'));
    const requestsToSignIn = velog.requests.length;

    const times: number[] = [];
    while (times.length < RELOADS) {
      await editor.reload();
      times.push(await activationTime(editor));
    }
    times.sort((a, b) => a - b);

    const spread = `median of ${RELOADS}, ${times[0]} to ${times.at(-1)}`;
    const requests = velog.requests.length - requestsToSignIn;
    return [
      {
        measure: 'Activation, in the real editor',
        result: `${times[Math.floor(RELOADS / 2)]} ms (${spread}), ${requests} requests`,
        goal: '50 ms, no request',
      },
    ];
  } finally {
    await editor?.close();
    await velog.close();
    await rm(workspace, { recursive: true });
  }
}

/** VS Code's own figure: loading the code plus the call to `activate`. */
async function activationTime(editor: Editor): Promise<number> {
  await editor.runCommand('Developer: Show Running Extensions');
  const row = editor.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Velog Writer' });
  const text = await row.locator('.activation-time', { hasText: /\d+ms/ }).innerText();
  await editor.closeAllEditors();
  return Number(/(\d+)ms/.exec(text)![1]);
}
