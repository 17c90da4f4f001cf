import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { escapeUTF8 as escaped } from 'entities';
import * as vscode from 'vscode';
import { staticPage } from '../ui/static-page';
import type { Context } from './context';

/** The top stays free for the sign-in box. */
const STYLE =
  'body { max-width: 520px; margin: 7rem auto 2rem; font-size: 14px; line-height: 1.8; word-break: keep-all; }';

let open: vscode.WebviewPanel | undefined;

/** For an account whose mail cannot be read. */
export async function showCookie({ dist }: Context): Promise<void> {
  const drawing = await readFile(path.join(dist, '..', 'media', 'walkthrough', 'cookie.svg'), 'utf8');
  const steps = [
    l10n.t('On velog.io, signed in, press F12 (⌥⌘I on a Mac).'),
    l10n.t('Open Application (Storage in Firefox and Safari).'),
    l10n.t('Under Cookies, choose velog.io.'),
    l10n.t('Copy the value of refresh_token, and paste it into Velog: Sign In.'),
  ].map((step) => `<li>${escaped(step)}</li>`);
  const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus: true };
  open?.dispose();
  open = vscode.window.createWebviewPanel('velog.cookie', l10n.t('Where is the cookie?'), place, {
    localResourceRoots: [],
  });
  open.webview.html = staticPage(
    vscode.env.language,
    STYLE,
    `<div aria-hidden="true">${drawing}</div><ol>${steps.join('')}</ol>`,
  );
}

export const hideCookie = (): void => void open?.dispose();
