import { addAbortSignal } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import * as l10n from '@vscode/l10n';
import { Declined, explain, Problem, wantsNewLink } from '../../blog';
import { blogAddress } from '../../velog/addresses';
import { VelogError } from '../../velog/error';
import { Session } from '../../velog/session';
import { mayBeShown } from '../../velog/sign-in-text';
import { wrongUsage, type Command, type Invocation } from '../command';
import { showDone } from '../each-file';
import { NeedsPerson } from '../failure';
import { openBlog, openSignedIn } from '../open-blog';
import { tokenFromEnvironment } from '../sign-in/environment';
import { hasKeychain } from '../sign-in/keychain';
import { StoredSignIn, type Storage } from '../sign-in/stored';
import { commandLine } from '../terminal/command-line';
import { askSecret, select } from '../terminal/prompts';
import { styled } from '../terminal/terminal';

export const login: Command = {
  name: 'login',
  summary: () => l10n.t('Sign in to your Velog account'),
  details: () =>
    l10n.t(
      "It asks for your e-mail address, and then for the link that Velog mails you. A link or your browser's refresh_token cookie can also come from standard input. The sign-in is kept in the system keychain.",
    ),
  options: [
    {
      flags: '--in-file',
      description: () => l10n.t('Where there is no keychain, keep it in a file that only you can read'),
    },
  ],
  examples: ['', '< token.txt'],
  async run(invocation) {
    const { terminal } = invocation;
    const stored = new StoredSignIn();
    const storage = (stored.chosen = await chooseStorage(invocation, stored.file));
    const { username } = await signIn(invocation, new Session(stored));
    showDone(terminal, undefined, l10n.t('Signed in to Velog as @{0}.', username));
    terminal.print(styled('dim', `  ${whereKept(storage, stored.file)}`));
    warnOfVariable(invocation);
    return { json: { username, storage } };
  },
};

async function chooseStorage(invocation: Invocation, file: string): Promise<Storage> {
  const { terminal, options } = invocation;
  if (await hasKeychain()) {
    if (options.inFile) throw wrongUsage(l10n.t('This computer has a keychain, which is safer. Leave out --in-file.'));
    return 'keychain';
  }
  if (options.inFile) return 'file';
  const variable = l10n.t(
    'Or you can set VELOG_REFRESH_TOKEN to the token. Then nothing is stored, and you need not sign in.',
  );
  const message = l10n.t('No system keychain can be reached, as is usual in WSL and over SSH.');
  const inFile = l10n.t('The sign-in can be kept in a file that only you can read. It is not encrypted: {0}', file);
  const question = { id: 'no-keychain', message, detail: `${inFile}\n\n${variable}`, choices: ['file', 'variable'] };
  if (!terminal.isInteractive) {
    const ways = l10n.t(
      'With --in-file, the sign-in is kept in a file that only you can read. Or set VELOG_REFRESH_TOKEN.',
    );
    throw new NeedsPerson({ ...question, message: `${message} ${ways}` }, commandLine(['login']));
  }
  const answer = await select(invocation, {
    ...question,
    options: [
      { value: 'file', label: l10n.t('Keep It in the File') },
      { value: 'variable', label: l10n.t('Use the Variable') },
    ],
  });
  if (answer === 'file') return answer;
  throw answer
    ? new Problem('declined', {
        what: l10n.t('Nothing was stored.'),
        next: l10n.t('Put a new token into VELOG_REFRESH_TOKEN.'),
      })
    : new Declined();
}

async function signIn(invocation: Invocation, session: Session) {
  const { terminal, signal } = invocation;
  const box = openBlog(invocation, { session }).blog.openSignInBox({ isTyped: terminal.isInteractive, signal });
  const message = () =>
    box.mailedTo
      ? l10n.t('Paste the link from the mail')
      : l10n.t('E-mail address, sign-in link or refresh_token cookie');
  if (!terminal.isInteractive) {
    const piped = process.stdin.isTTY ? '' : await readAll(addAbortSignal(signal, process.stdin));
    const needsPerson = (asked: string) =>
      new NeedsPerson({ id: 'token', message: asked, detail: box.prompt, choices: [] }, commandLine(['login']));
    const account =
      piped.trim() &&
      (await box.take(piped).catch((error: unknown) => {
        throw error instanceof Problem && error.code === 'email.not-typed' ? needsPerson(error.message) : error;
      }));
    if (account) return account;
    throw needsPerson(message());
  }
  const warn = (error: unknown) => {
    if (!(error instanceof Problem && /^(token|link|email)\./.test(error.code))) throw error;
    terminal.warn(error.message);
    if (wantsNewLink(error))
      terminal.say(
        box.mailedTo ? l10n.t('For another link, press Enter.') : l10n.t('For another link, type your e-mail address.'),
      );
    return error;
  };
  terminal.say(`${box.prompt}\n`);
  for (let failure: Problem | undefined; ;) {
    const typed = await askSecret(invocation, message(), (text) => mayBeShown(text, box.mailedTo !== undefined));
    if (typed === undefined) throw new Declined();
    // A stray Enter mails nothing.
    const wantsAnother =
      typed.trim() === '' && box.mailedTo !== undefined && failure !== undefined && wantsNewLink(failure);
    if (typed.trim() === '' && !wantsAnother) continue;
    try {
      failure = undefined;
      const account = await (wantsAnother ? box.sendAnother() : box.take(typed));
      if (account) return account;
      terminal.say(`\n${box.prompt}\n`);
    } catch (error) {
      failure = warn(error);
    }
  }
}

const whereKept = (storage: Storage | 'variable', file: string) =>
  ({
    keychain: l10n.t('The sign-in is kept in the system keychain.'),
    file: l10n.t('The sign-in is kept in {0}.', file),
    variable: l10n.t('The token comes from VELOG_REFRESH_TOKEN.'),
  })[storage];

function warnOfVariable({ terminal }: Invocation): void {
  if (tokenFromEnvironment()) terminal.warn(l10n.t('VELOG_REFRESH_TOKEN is set, and is used for as long as it is.'));
}

export const logout: Command = {
  name: 'logout',
  summary: () => l10n.t('Remove the sign-in from this computer'),
  details: () => l10n.t('Your browser and your editor stay signed in.'),
  examples: [''],
  async run(invocation) {
    const stored = new StoredSignIn();
    const removed = (await stored.read()) !== undefined;
    await new Session(stored).signOut();
    const headline = removed ? l10n.t('The sign-in has been removed.') : l10n.t('No stored sign-in was found.');
    showDone(invocation.terminal, undefined, headline);
    if (!removed && !(await hasKeychain()))
      invocation.terminal.warn(
        l10n.t('No system keychain can be reached, so a sign-in that is kept in one stays there.'),
      );
    warnOfVariable(invocation);
    return { json: { removed } };
  },
};

export const whoami: Command = {
  name: 'whoami',
  summary: () => l10n.t('Show who is signed in'),
  examples: ['', '--json'],
  async run(invocation) {
    const { terminal, signal } = invocation;
    const { blog, session } = await openSignedIn(invocation);
    const { viewer } = await blog.reader(signal).head(blog.account().username);
    if (!viewer) throw explain(new VelogError('expired'));
    const [stored, { id, username }] = [new StoredSignIn(), viewer];
    const storage = tokenFromEnvironment() ? 'variable' : await stored.storage();
    const expiry = session.expiresAt === undefined ? null : new Date(session.expiresAt).toISOString();
    terminal.print(styled('bold', `@${username}`), `  ${blogAddress(username)}`);
    terminal.print(whereKept(storage, stored.file));
    if (expiry && storage === 'variable') terminal.print(l10n.t('It expires on {0}.', expiry.slice(0, 10)));
    return { json: { id, username, url: blogAddress(username), storage, expires_at: expiry } };
  },
};
