import * as l10n from '@vscode/l10n';
import type { Flaw } from '../../markdown/text';
import { Compared, Declined } from './problem';

/** These ids, and those of the choices, are stable: a host may answer or word a question by them. */
export type QuestionId =
  | 'publish'
  | 'update'
  | 'unpublish'
  | 'overwrite'
  | 'empty'
  | 'credential'
  | 'exposed-comment'
  | 'create-series'
  | 'upload'
  | 'small-text'
  | 'outside-image'
  | 'outside-file'
  | 'outside-folder'
  | 'not-a-post'
  | 'withheld'
  | 'copy'
  | 'existing-post'
  | 'deleted-post'
  | 'no-merge-base'
  | 'wiped-field'
  | 'profile'
  | 'plan'
  | 'undo'
  | 'series'
  | 'trial';

export const choiceLabels = () => ({
  apply: l10n.t('Apply'),
  'back-up': l10n.t('Back Up'),
  cancel: l10n.t('Not Now'),
  clear: l10n.t('Clear'),
  compare: l10n.t('Compare'),
  'create-series': l10n.t('Create Series'),
  keep: l10n.t('Keep'),
  'keep-both': l10n.t('Keep Both'),
  'keep-series': l10n.t('Keep Its Series'),
  'make-private': l10n.t('Make Private'),
  'new-post': l10n.t('New Post'),
  open: l10n.t('Open'),
  overwrite: l10n.t('Overwrite'),
  publish: l10n.t('Publish'),
  'publish-privately': l10n.t('Publish Privately'),
  pull: l10n.t('Pull'),
  review: l10n.t('Review…'),
  'run-trial': l10n.t('Run the Trial'),
  'save-cover': l10n.t('Save Cover'),
  send: l10n.t('Send It'),
  'send-anyway': l10n.t('Send Anyway'),
  undo: l10n.t('Undo'),
  unpublish: l10n.t('Unpublish'),
  update: l10n.t('Update'),
  upload: l10n.t('Upload'),
  verify: l10n.t('Verify'),
});

export type Choice = keyof ReturnType<typeof choiceLabels>;

/** What only a person may decide. One about sending names the account, the post and the effect. */
export interface Question {
  id: QuestionId;
  message: string;
  detail: string;
  choices: Choice[];
  /** The choice that a yes given in advance stands for. Without one, a person has to see the question. */
  yes?: Choice;
}

export interface QuestionToAsk extends Question {
  /** The first choice does nothing that an agent could not do unasked. */
  isFirstHarmless?: boolean;
  /** A stray space must not answer it, whoever is asking. */
  isGrave?: boolean;
  /** The lines that it is about. They stay marked if the person says no. */
  flaws?: readonly Flaw[];
}

/** How far some work has got, for telling the time that is left. */
export interface Count {
  done: number;
  total: number;
}

/** What a plan would do to each post, for a person to read. */
export interface Review {
  title: string;
  posts: ReviewedPost[];
}

export interface ReviewedPost {
  key: string;
  title: string;
  /** Who can see it, and its file if it comes from one. */
  description: string;
  isChosen: boolean;
  /** They are read when they are shown, since a plan can have thousands. */
  texts(): Promise<{ before: string; after: string }>;
}

/** Whoever asked for the work: where questions and progress go, and how it is cancelled. */
export interface Caller {
  isAgent?: boolean;
  /** No question would reach a person, and no yes was given in advance. */
  isUnattended?: boolean;
  /** The work is on many files, so the host brings none to the front. */
  isBulk?: boolean;
  signal: AbortSignal;
  report: (progress: string, count?: Count) => void;
  /** Resolves with what a person chose, or with nothing. */
  ask(question: Question): Promise<Choice | undefined>;
  compare(title: string, onVelog: string, toSend: string): Promise<void>;
  review?: {
    /** Before the question, without waiting for the person. */
    show(review: Review): Promise<void>;
    /** Resolves with the keys of the posts that the person keeps, or with nothing if they give up. */
    choose(review: Review): Promise<readonly string[] | undefined>;
  };
}

/** For work that runs by itself, such as a check while the person types. */
export const unattended = (signal = new AbortController().signal): Caller => ({
  ...{ signal, report: () => undefined },
  ...{ ask: () => Promise.resolve(undefined), compare: () => Promise.resolve() },
});

/** For a dry run: each question is noted, and gets no answer. */
export function notingQuestions(caller: Caller) {
  const questions: QuestionId[] = [];
  const ask = ({ id }: Question) => Promise.resolve(void questions.push(id));
  return { caller: { ...caller, ask }, questions };
}

/** Asks, and ends the work unless one of the choices is made. */
export async function choose(caller: Caller, question: QuestionToAsk): Promise<Choice> {
  const { id, message, detail, choices, yes, isFirstHarmless, isGrave, flaws } = question;
  caller.signal.throwIfAborted();
  caller.report(l10n.t('Waiting for your answer…'));
  const answer = await caller.ask({
    id,
    message,
    detail: caller.isAgent ? `${detail}\n${l10n.t('An agent in chat is asking for this.')}` : detail,
    // An agent's dialog can open while the person is typing, and then a space presses its first button.
    choices: isGrave || (caller.isAgent && !isFirstHarmless) ? ['cancel', ...choices] : choices,
    ...(yes && { yes }),
  });
  if (answer === undefined || !choices.includes(answer)) throw new Declined('', flaws);
  return answer;
}

/** A dialog would cover the comparison, so showing one ends the work. */
export async function compareInstead(show: () => Promise<unknown>): Promise<never> {
  await show();
  throw new Compared();
}
