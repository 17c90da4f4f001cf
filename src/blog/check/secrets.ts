import * as l10n from '@vscode/l10n';
import { findCredentials } from '../../markdown/credentials';
import { applyEdits, lineFinder, type Flaw } from '../../markdown/text';
import { knownSecretsIn } from '../../velog/token';
import { Problem } from '../model/problem';
import { choose, type Caller } from '../model/question';
import { accountLine, brief, paragraphs } from '../model/wording';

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

/** Enough to find it by, and too little to use. */
const startOf = (secret: string) => secret.slice(0, Math.min(6, secret.length / 3));

/** A text to show, with only the start of each credential in it. */
export const withoutSecrets = (text: string) =>
  applyEdits(
    text,
    secretsIn(text).map(({ from, text: secret }) => ({ from, to: from + secret.length, text: `${startOf(secret)}…` })),
  );

export const describeSecret = ({ kind, text }: Secret) =>
  l10n.t('"{0}…" looks like a credential ({1}).', brief(startOf(text)), kind);

const named = (secrets: readonly Secret[]) => [...new Set(secrets.map(describeSecret))].slice(0, MOST_NAMED);

/** Every line that holds one. `source` is the text that they came from, with all blanked out that is not sent. */
function placed(secrets: readonly Secret[], source = ''): Flaw[] {
  const lineAt = lineFinder(source, 1);
  const flaws = new Map<string, Flaw>();
  for (const secret of new Map(secrets.map((each) => [each.text, each])).values()) {
    const [text, message] = [secret.text.split('\n', 1)[0] ?? '', describeSecret(secret)];
    for (let at = source.indexOf(text); at >= 0 && text !== ''; at = source.indexOf(text, at + text.length))
      flaws.set(`${lineAt(at)} ${message}`, { line: lineAt(at), message });
  }
  return [...flaws.values()].sort((a, b) => a.line - b.line);
}

export function secretsRefused(secrets: readonly Secret[], source?: string): Problem {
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
  if (caller.isAgent) throw secretsRefused(secrets, source);
  const flaws = placed(secrets, source);
  const rest = [...new Set(flaws.slice(MOST_NAMED).map(({ line }) => line))];
  const lines = [
    ...flaws.slice(0, MOST_NAMED).map(({ line, message }) => l10n.t('Line {0}: {1}', line, message)),
    ...(rest.length > 0 ? [l10n.t('More lines: {0}', brief(rest.join(', '), 600))] : []),
    ...named(secrets).filter((message) => !flaws.some((flaw) => flaw.message === message)),
  ];
  const detail = paragraphs(
    lines.join('\n'),
    l10n.t(
      'If it is real, take it out. A key that has been public must be replaced, even if the post is mended later.',
    ),
    accountLine(username),
  );
  const shown = secrets.some(({ text }) => title.includes(text)) ? '…' : brief(title);
  const message = l10n.t('"{0}" seems to hold a credential. Send it to Velog anyway?', shown);
  await choose(caller, { id: 'credential', message, detail, choices: ['send-anyway'], isGrave: true, flaws });
}
