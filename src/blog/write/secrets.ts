import * as l10n from '@vscode/l10n';
import { findCredentials } from '../../markdown/credentials';
import type { Flaw } from '../../markdown/text';
import type { Post, PostInput } from '../../velog/operations';
import { knownSecretsIn } from '../../velog/token';
import { choose, type Caller } from '../caller';
import { descriptionOf } from '../post';
import { Problem } from '../problem';
import { accountLine, brief, paragraphs } from '../wording';

export interface Secret {
  kind: string;
  text: string;
  from: number;
}

const MOST_NAMED = 8;

/** The sign-in's own tokens count too, whatever they look like. */
export function secretsIn(text: string): Secret[] {
  const own = knownSecretsIn(text).map((token) => ({ kind: 'Velog', text: token, from: text.indexOf(token) }));
  const found = findCredentials(text).map(({ kind, from, to }) => ({ kind, from, text: text.slice(from, to) }));
  return [...own, ...found.filter(({ from }) => !own.some((token) => token.from === from))];
}

export const wordsOf = (post: Post | PostInput) =>
  [post.title, post.body, ...post.tags, descriptionOf(post), post.url_slug, post.thumbnail ?? ''].join('\n');

/** Enough to find it by, and too little to use. */
export const describeSecret = ({ kind, text }: Secret) =>
  l10n.t('"{0}…" looks like a credential ({1}).', brief(text.slice(0, 6)), kind);

const named = (secrets: readonly Secret[]) => [...new Set(secrets.map(describeSecret))].slice(0, MOST_NAMED);

/** `source` is the file that they came from, for their lines. */
function placed(secrets: readonly Secret[], source: string | undefined): Flaw[] {
  return secrets.slice(0, MOST_NAMED).flatMap((secret) => {
    const at = source?.indexOf(secret.text.split('\n', 1)[0] ?? '') ?? -1;
    return source && at >= 0 ? { line: source.slice(0, at).split('\n').length, message: describeSecret(secret) } : [];
  });
}

function secretsRefused(secrets: readonly Secret[], source?: string): Problem {
  const flaws = placed(secrets, source);
  const what = flaws.length > 0 ? l10n.t('The post seems to hold a credential.') : named(secrets).join(' ');
  const next = l10n.t('Put a placeholder such as YOUR_KEY in its place. Only the person can send it as it is.');
  return new Problem('credential', { what, state: l10n.t('Nothing was sent.'), next }, flaws);
}

export function refuseSecretsIn(text: string): void {
  const secrets = secretsIn(text);
  if (secrets.length > 0) throw secretsRefused(secrets);
}

/** An agent is refused, and a person is asked. */
export async function confirmSecrets(
  caller: Caller,
  secrets: readonly Secret[],
  { title, username, source }: { title: string; username: string; source?: string },
): Promise<void> {
  if (secrets.length === 0) return;
  if (caller.agent) throw secretsRefused(secrets, source);
  const lines = placed(secrets, source).map(({ line, message }) => l10n.t('Line {0}: {1}', line, message));
  const detail = paragraphs(
    (lines.length < Math.min(secrets.length, MOST_NAMED) ? named(secrets) : lines).join('\n'),
    l10n.t(
      'If it is real, take it out. A key that has been public must be replaced, even if the post is mended later.',
    ),
    accountLine(username),
  );
  const shown = secrets.some(({ text }) => title.includes(text)) ? '…' : brief(title);
  const message = l10n.t('"{0}" seems to hold a credential. Send it to Velog anyway?', shown);
  await choose(caller, { message, detail, buttons: [l10n.t('Send Anyway')], isGrave: true });
}
