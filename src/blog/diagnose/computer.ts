import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { subjectIn } from '../document/diagram';
import { failed, type CheckJob, type Outcome } from './line';

const DRAWING_MS = 9_000;
const MOST_SECONDS_OFF = 120;

export function checkClock(ours: number, velogs: number): Outcome {
  const seconds = Math.round((ours - velogs) / 1000);
  const facts = `${seconds} s`;
  if (Math.abs(seconds) <= MOST_SECONDS_OFF)
    return { status: 'pass', detail: l10n.t("It agrees with Velog's."), facts };
  const detail = l10n.t("It is {0} minutes off from Velog's.", Math.round(Math.abs(seconds) / 60));
  return { status: 'fail', detail, next: l10n.t('Let this computer set its date and time automatically.'), facts };
}

export async function checkDrawing({ renderer, inTime }: CheckJob): Promise<Outcome> {
  const text = `title: ${l10n.t('Connection check')}\nnodes: [{ id: a, title: Velog Writer }, { id: b, title: Velog }]\nedges: [{ from: a, to: b }]`;
  const next = l10n.t(
    'Close the Diagram panel if it is open, and check again. If it still fails, install Velog Writer again.',
  );
  try {
    const subject = subjectIn({ language: 'velog-diagram', text });
    const drawn =
      'drawing' in subject ? await inTime((signal) => renderer.render(subject, { signal }), DRAWING_MS) : undefined;
    if (drawn?.finished) return { status: 'pass', detail: l10n.t('A diagram was drawn.') };
    return { status: 'fail', detail: drawn?.problems[0]?.message ?? '', next, facts: 'not-drawn' };
  } catch (error) {
    return { ...failed(error, next), detail: l10n.t('A diagram could not be drawn.') };
  }
}

export async function checkStateFolder({ state }: CheckJob): Promise<Outcome> {
  try {
    const file = await state.at(`check-${randomUUID()}.tmp`);
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, 'check');
    await readFile(file).finally(() => rm(file, { force: true }));
    return { status: 'pass', detail: l10n.t('It can be read and written.') };
  } catch (error) {
    return failed(error, l10n.t('Check its permissions, then do the same again.'));
  }
}
