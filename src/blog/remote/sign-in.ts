import * as l10n from '@vscode/l10n';
import type { VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Account } from '../../velog/session';
import { tokenFromPaste } from '../../velog/token';
import { explain, Problem } from '../model/problem';

export async function signIn(client: VelogClient, pasted: string, signal?: AbortSignal): Promise<Account> {
  const token = tokenFromPaste(pasted);
  const next = l10n.t('Copy the value of the refresh_token cookie from a browser that is signed in to Velog.');
  if (token === undefined) throw new Problem('token.malformed', { what: l10n.t('That is not a token.'), next });
  const account = await client.signIn(token, signal);
  if (account) return account;
  const what = l10n.t('Velog did not accept that token. It starts with eyJ, and may have expired or be incomplete.');
  throw new Problem('token.refused', { what, next });
}

/** Fails when nobody is signed in. */
export function accountOf({ signedIn }: VelogClient): Account {
  if (signedIn) return signedIn;
  throw explain(new VelogError('signed-out'));
}
