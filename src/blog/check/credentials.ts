import * as l10n from '@vscode/l10n';
import { error, replacing, type Finding } from '../../markdown/checks/finding';
import { sentTextOf } from '../../markdown/hidden/sent-text';
import { RESIDENT_NUMBER } from '../../markdown/resident-numbers';
import type { Checked } from './checked';
import type { Inspected } from './prepare';
import { describeSecret, secretsIn, type Secret } from './secrets';

/** The part of a match that is the secret, where the match has the name of its variable or a whole address too. */
const VALUE =
  /(?<=:\/\/[^:/\s]*:)[^@\s]+(?=@)|(?<=password=).+|(?<=^[\w"'.-]{1,60}\s*(?:=>|[=:])\s*["']?)[\w+/=-]{20,}/;

function findingOf(secret: Secret): Finding {
  const { kind, from, text } = secret;
  const { index = 0, 0: value = text } = VALUE.exec(text) ?? {};
  const isPassword = kind === 'password' || (text.includes('://') && value !== text);
  const placeholder = kind === RESIDENT_NUMBER ? 'YYMMDD-NNNNNNN' : isPassword ? 'YOUR_PASSWORD' : 'YOUR_KEY';
  const fix = replacing(
    l10n.t('Write {0}', placeholder),
    { from: from + index, to: from + index + value.length },
    placeholder,
  );
  return error('credential', { from, to: from + text.length }, describeSecret(secret), fix);
}

/** Only in what is sent: not in private comments, nor in keys of the front matter that are for other programs. */
export function checkSecrets({ post, spanOn }: Checked, { pictures }: Inspected): Finding[] {
  const inPictures = [...pictures].flatMap(([{ line, target }, { file, diagram, words }]) =>
    [...new Set(secretsIn(words ?? (file && diagram?.text) ?? '').map(describeSecret))].map((message) =>
      error('credential', spanOn(line, target), message),
    ),
  );
  return [...secretsIn(sentTextOf(post)).map(findingOf), ...inPictures];
}
