import * as vscode from 'vscode';
import { permissionsFrom } from '../agent/permissions';
import type { Settings } from '../blog';

export const AGENT_SETTINGS = 'velog.agent';

/** The settings have application scope, so a workspace's own settings file cannot set them. */
export const currentPermissions = () =>
  permissionsFrom((name) => vscode.workspace.getConfiguration(AGENT_SETTINGS).get(name));

export const currentSettings = (): Settings => ({
  ...currentPermissions(),
  translate: vscode.workspace.getConfiguration('velog').get('translate') !== false,
});
