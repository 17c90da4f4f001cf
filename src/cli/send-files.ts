import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import {
  describePlan,
  filesLeftBy,
  headlineOf,
  headlineOfPlan,
  linkTo,
  visibilityOf,
  type Caller,
  type FileToPlan,
  type OnEach,
  type Saved,
} from '../blog';
import { groupBy } from '../group-by';
import { withCaller } from './caller';
import { postsAmong } from './choose-files';
import type { Invocation, Outcome } from './command';
import { showPulled } from './commands/pull';
import { finish, showPlan } from './dry-run';
import { eachFile, notesJson, notTried, postJson, showDone, showNotes, type Entry } from './each-file';
import { exitCodeOf, failureJson, showFailure, worstOf } from './failure';
import { openSignedIn, type Opened } from './open-blog';
import { filesAt, shownPath, type Chosen } from './paths';
import { againOf, sayHowToGoOn } from './plans';
import { styled, type Terminal } from './terminal/terminal';

type ToSend = Chosen & FileToPlan;

/** The files that need a question of their own, and those that link to them. */
type Left = Record<'alone' | 'linking', ToSend[]>;

/** What has become of each file so far, by the path that is shown. */
class Results {
  readonly entries = new Map<string, Entry>();
  readonly codes: number[] = [];

  constructor(private readonly terminal: Terminal) {}

  done(file: string, entry: Entry): void {
    this.entries.set(shownPath(file), { path: shownPath(file), ok: true, ...entry });
  }

  failed(file: string, error: unknown): void {
    showFailure(this.terminal, error, file);
    this.done(file, { ok: false, error: failureJson(error) });
    this.codes.push(exitCodeOf(error));
  }

  passedOver(file: string, why: string): void {
    this.terminal.say(styled('dim', `- ${shownPath(file)}: ${l10n.t('Passed over. {0}', why)}`));
    this.done(file, { action: 'skipped', post: null, notes: [] });
  }
}

/** Saves or publishes. One file that is named has its own dialogs, and any more are a plan with one. */
export async function sendFiles(
  invocation: Invocation,
  command: string[],
  publishes: boolean,
  howFor: (chosen: Chosen) => Omit<FileToPlan, 'file'>,
): Promise<Outcome> {
  const { terminal, args, options } = invocation;
  const files = postsAmong(terminal, await filesAt(args)).map((chosen) => ({ ...chosen, ...howFor(chosen) }));
  const [opened, results] = [await openSignedIn(invocation), new Results(terminal)];
  const isOne = files.length === 1 && files[0]?.isNamed;
  const left: Left = { alone: isOne ? files : [], linking: [] };
  const sendAsPlans = async (chosen: ToSend[]) => {
    try {
      for (const [workspace, group] of groupBy(chosen, (each) => each.workspace)) {
        opened.workIn(workspace);
        const send = (caller: Caller) => sendAsPlan(invocation, opened, results, { files: group, publishes, caller });
        const { alone, linking } = await withCaller(invocation, againOf(invocation), send);
        left.alone.push(...alone);
        left.linking.push(...linking);
      }
    } catch (error) {
      const [next, ...others] = files.filter(({ file }) => !results.entries.has(shownPath(file)));
      if (![...results.entries.values()].some((entry) => isDeepStrictEqual(entry.error, failureJson(error)))) {
        showFailure(terminal, error);
        if (next) results.done(next.file, { ok: false, error: failureJson(error) });
      }
      if (next) terminal.say(l10n.t('Files that were not tried: {0}.', others.length + 1));
      results.codes.push(exitCodeOf(error));
      left.alone = [];
    }
  };
  if (!isOne) await sendAsPlans(files);

  const again = options.translate === false ? [...command, '--no-translate'] : command;
  const outcome = await eachFile(invocation, opened, left.alone, ({ file, privacy, redraws }) =>
    withCaller(invocation, [...again, shownPath(file)], (caller) =>
      sendAlone(invocation, opened, { file, publishes, privacy, redraws, caller }),
    ),
  );
  for (const entry of outcome.json.files) results.entries.set(String(entry.path), entry);
  if (outcome.json.files.some(({ ok }) => ok)) await sendAsPlans([...left.linking]);
  const entries = files.map(({ file }) => results.entries.get(shownPath(file)) ?? notTried(file));
  return finish(invocation, {
    json: { files: entries },
    exitCode: worstOf([...results.codes, outcome.exitCode ?? 0]),
  });
}

async function sendAsPlan(
  { terminal, options }: Invocation,
  { blog }: Opened,
  results: Results,
  request: { files: ToSend[]; publishes: boolean; caller: Caller },
): Promise<Left> {
  const { caller } = request;
  const { plan, files } = await blog.planFiles(request);
  const onEach: OnEach = ({ file }, outcome) => {
    const path = file?.path ?? '';
    const first = results.entries.get(shownPath(path));
    if ('error' in outcome) results.failed(path, outcome.error);
    // The second save of a file only gives its links their addresses.
    else if (!first?.ok || first.action === 'unchanged') results.done(path, showSaved(terminal, path, outcome.saved));
  };
  try {
    for (const planned of files) {
      if (planned.kind === 'problem') results.failed(planned.file, planned.error);
      else if (planned.kind === 'passed-over') results.passedOver(planned.file, planned.reason);
      else if (options.dryRun) results.done(planned.file, showPlan(terminal, planned.file, planned.dryRun));
    }
    if (options.dryRun) {
      const { items } = await blog.readPlan({ id: plan.id, caller });
      terminal.say(`\n${describePlan(plan, items)}\n`);
      return { alone: [], linking: [] };
    }
    const applied = await blog.applyPlan({ id: plan.id, caller, onEach });
    for (const { file, isLeftOut, reason = '' } of applied.items)
      if (file && isLeftOut) results.passedOver(file.path, reason);
    if (applied.plan.begunAt !== undefined) terminal.say(styled('bold', headlineOfPlan(applied)));
    sayHowToGoOn(terminal, applied);
    if (applied.stoppedBy) throw applied.stoppedBy;
    const { asking, linking } = filesLeftBy(applied.items);
    const among = (paths: string[]) => request.files.filter(({ file }) => paths.includes(file));
    return { alone: among(asking), linking: among(linking) };
  } finally {
    await blog.discardPlan(plan);
  }
}

async function sendAlone(
  { terminal, options }: Invocation,
  { blog }: Opened,
  request: FileToPlan & { publishes: boolean; caller: Caller },
): Promise<Entry> {
  const { file } = request;
  if (options.dryRun) return showPlan(terminal, file, await blog.planFile(request));
  const result = await blog.saveOrPull(request);
  if ('saved' in result) return showSaved(terminal, file, result.saved);
  const pulled = showPulled(terminal, file, result.pulled);
  // A script must not go on as if the file had been sent.
  const message = l10n.t('The file was not sent. Look at what was pulled, then run the command again.');
  terminal.warn(message, file);
  return { ...pulled, action: 'pulled', ok: false, error: { code: 'declined', message, lines: [] } };
}

export function showSaved(terminal: Terminal, file: string | undefined, saved: Saved): Entry {
  const { action, post, before, notes } = saved;
  showDone(terminal, file, headlineOf(saved));
  const hasAddress = visibilityOf(post) === 'public' && (!before || visibilityOf(before) !== 'public');
  if (action !== 'unchanged' && !hasAddress) terminal.print(`  ${linkTo(post)}`);
  showNotes(terminal, file, notes);
  return { action, post: postJson(post), notes: notesJson(notes) };
}
