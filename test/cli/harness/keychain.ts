import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { findOnPath, runProgram } from '../../editor/harness/programs';
import { scratchFolder } from '../../support/files';

const PROGRAMS = ['dbus-daemon', 'dbus-send', 'gnome-keyring-daemon'];

/** In CI, as root on Debian, it installs them. */
export async function hasKeyringPrograms(): Promise<boolean> {
  const isInstalled = () => PROGRAMS.every((name) => findOnPath(name));
  if (!isInstalled() && process.env.CI === 'true' && process.getuid?.() === 0 && findOnPath('apt-get')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    await runProgram('apt-get', ['update'], { env });
    await runProgram('apt-get', ['install', '--yes', '--no-install-recommends', 'gnome-keyring', 'dbus'], { env });
  }
  return isInstalled();
}

/** A real GNOME Keyring, on a bus and in a home of its own. */
export async function startKeychain() {
  const folder = scratchFolder();
  const address = `unix:path=${folder.at('bus')}`;
  const env = {
    PATH: process.env.PATH,
    HOME: folder.root,
    XDG_RUNTIME_DIR: folder.root,
    DBUS_SESSION_BUS_ADDRESS: address,
  };
  const policy =
    '<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>';
  folder.write('bus.conf', `<busconfig><type>session</type><listen>${address}</listen>${policy}</busconfig>`);
  const bus = spawn('dbus-daemon', [`--config-file=${folder.at('bus.conf')}`, '--nofork', '--print-address'], { env });
  await once(bus.stdout, 'data');
  const keyring = spawn('gnome-keyring-daemon', ['--foreground', '--components=secrets', '--unlock'], { env });
  keyring.stdin.end('password');
  const ping = ['--session', '--print-reply', '--dest=org.freedesktop.secrets', '/', 'org.freedesktop.DBus.Peer.Ping'];
  const answers = () =>
    runProgram('dbus-send', ping, { env }).then(
      () => true,
      () => false,
    );
  for (let waits = 0; waits < 100 && !(await answers()); waits++) await delay(100);
  return {
    env: { DBUS_SESSION_BUS_ADDRESS: address, VELOG_REFRESH_TOKEN: '' },
    close: async () => {
      await Promise.all([keyring, bus].map((child) => (child.kill(), once(child, 'exit'))));
      folder.remove();
    },
  };
}
