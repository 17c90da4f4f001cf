import path from 'node:path';
import { permissionsFrom } from '../agent/permissions';
import { createBlog, defaultStateFolder, systemClock, type Blog, type DrawingBackend, type Permissions } from '../blog';
import { threadDecoder } from '../decoder/thread';
import { Session } from '../velog/session';
import type { Invocation } from './command';
import { openOnDisk } from './documents';
import { fetchThroughProxy, proxyFromEnvironment } from './proxy';
import { tokenFromEnvironment } from './sign-in/environment';
import { EnvironmentSession, expiryWarning } from './sign-in/environment-session';
import { StoredSignIn } from './sign-in/stored';
import { styled } from './terminal/terminal';
import { isTooWide } from './workspace';

interface Opening {
  /** By default the variable's, or else the stored one. */
  session?: Session;
  permissions?: Permissions;
  folders?: readonly string[];
}

export interface Opened {
  blog: Blog;
  session: Session;
  /** A command's files can lie in different workspaces, so it sets one before each. */
  workIn(folder: string): void;
}

/** Wires the core to this process. It makes no request, and does not open the keychain. */
export function openBlog(invocation: Invocation, opening: Opening = {}): Opened {
  const { terminal, options, dist, signal, version } = invocation;
  const { permissions = permissionsFrom(() => undefined) } = opening;
  const token = tokenFromEnvironment();
  const session: Session =
    opening.session ??
    (token ? new EnvironmentSession(token, (given) => blog.signIn(given, signal)) : new Session(new StoredSignIn()));
  let [folders, unsearched] = [opening.folders ?? [], [] as string[]];
  let backend: DrawingBackend | undefined;
  const blog = createBlog({
    storage: { folder: defaultStateFolder() },
    secrets: session,
    documents: {
      folders: () => folders,
      unsearchedFolders: () => unsearched,
      unsaved: () => new Map(),
      open: (file, caller) => Promise.resolve(openOnDisk(file, caller)),
    },
    renderer: {
      async draw(...request) {
        const { createDrawingBackend } = await import('./drawing');
        return (backend ??= createDrawingBackend(dist)).draw(...request);
      },
    },
    decoder: threadDecoder(path.join(dist, 'cli', 'decoder')),
    settings: () => ({ ...permissions, translate: options.translate !== false }),
    adoptsPosts: true,
    about: () => ({ version, program: 'command line', hasProxy: proxyFromEnvironment() !== undefined }),
    clock: systemClock,
    log: (line) => options.verbose && terminal.say(styled('dim', line)),
    fetch: fetchThroughProxy(),
  });
  const workIn = (folder: string) => void ([folders, unsearched] = isTooWide(folder) ? [[], [folder]] : [[folder], []]);
  return { blog, session, workIn };
}

/** For a command that can also work with nobody signed in. */
export async function openWithSignIn(invocation: Invocation): Promise<Opened> {
  const opened = openBlog(invocation);
  await opened.blog.loadSignIn();
  // A failure here is met again by the command, and reported then.
  if (opened.session.isLapsing() && !tokenFromEnvironment())
    await opened.blog.renewSignIn(invocation.signal).catch(() => undefined);
  const warning = expiryWarning(opened.session);
  if (warning) invocation.terminal.warn(warning);
  return opened;
}

export async function openSignedIn(invocation: Invocation): Promise<Opened> {
  const opened = await openWithSignIn(invocation);
  opened.blog.account();
  return opened;
}
