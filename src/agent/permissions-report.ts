import { homedir } from 'node:os';
import * as l10n from '@vscode/l10n';
import { AGENT_CREATIONS, extraFoldersOf, type Permissions } from '../blog';
import { isInside } from '../disk/paths';
import { ALL_TOOLS, offeredTools } from './registry';

/** A line of the report, with the setting that changes it. */
export interface Finding {
  text: string;
  setting: string;
}

export interface Ability extends Finding {
  answer: 'yes' | 'asks' | 'no';
  /** The worst that an agent could do with it. */
  worst: string;
}

/** What an agent can do under these settings. It follows from the tools that are offered. */
export function abilitiesUnder(permissions: Permissions): Ability[] {
  const offered = offeredTools(permissions);
  const has = (...names: string[]) => offered.some(({ name }) => names.includes(name));
  const writing = `velog.agent.${permissions.readOnly || permissions.disabledTools.length === 0 ? 'readOnly' : 'disabledTools'}`;
  const ability = (isOn: boolean, answer: 'yes' | 'asks', text: string, worst: string, setting = writing): Ability => ({
    ...{ text, worst, setting },
    answer: isOn ? answer : 'no',
  });
  const switchFor = (name: 'allowPublic' | 'allowProfile') => (permissions[name] ? undefined : `velog.agent.${name}`);
  const extra = extraFoldersOf(permissions);
  const changesPosts = has('save_file', 'update_post', 'edit_post');
  const goesPublic = permissions.allowPublic && (changesPosts || has('publish_post', 'publish_draft', 'set_series'));
  const editsProfile = offered.some(({ effect }) => effect === 'profile');
  return [
    ability(
      offered.some(({ effect }) => effect === 'read'),
      'yes',
      l10n.t('Read Velog, including your drafts and private posts'),
      l10n.t("Pass your drafts and private posts to the model's provider, or to any other tool that it has."),
      'velog.agent.disabledTools',
    ),
    ability(
      changesPosts || has('create_draft', 'update_draft', 'publish_post', 'publish_draft', 'unpublish_post'),
      'yes',
      l10n.t('Write drafts and private posts'),
      l10n.t(
        'Rewrite every draft and private post, and add {0} an hour. What it replaces is kept on this computer.',
        AGENT_CREATIONS.count,
      ),
    ),
    ability(
      has('pull_post', 'export_posts'),
      'yes',
      l10n.t('Pull posts into the workspace, or back up a blog there'),
      l10n.t(
        "Write your posts, private ones too, or anyone's public posts and images into the workspace, where Git could pick them up.",
      ),
    ),
    ability(
      has('upload_image', 'save_file'),
      'yes',
      l10n.t('Upload images from the workspace'),
      l10n.t('Put any picture in the workspace, or one that it made from your data, at a public address for good.'),
    ),
    ability(
      extra.length > 0 && has('upload_image', 'save_file', 'pull_post', 'export_posts'),
      'yes',
      extra.length > 0 ? l10n.t('Use files in {0}', extra.join(', ')) : l10n.t('Use files outside the workspace'),
      l10n.t('Do the same with any picture in the extra folders, and save their Markdown as drafts.'),
      'velog.agent.extraFolders',
    ),
    ability(
      has('unpublish_post') || (permissions.allowPublic && has('update_post')),
      'asks',
      l10n.t('Take a public post out of view'),
      l10n.t('Hide a public post, if you confirm without reading the dialog.'),
    ),
    ability(
      has('create_series', 'save_file'),
      'asks',
      l10n.t('Create a series'),
      l10n.t('Show a series name of its choice on your blog, if you confirm.'),
    ),
    ability(
      has('set_series') || (changesPosts && has('apply_plan', 'undo_plan')),
      'asks',
      l10n.t('Change many posts at once, or rename and reorder a series'),
      l10n.t('Replace text in every draft and private post, if you confirm without reading it. Undo brings it back.'),
    ),
    ability(
      goesPublic,
      'asks',
      l10n.t('Make a post public, or change a public post'),
      l10n.t('Publish any text in your name, if you confirm without reading it.'),
      goesPublic ? 'velog.agent.allowPublic' : switchFor('allowPublic'),
    ),
    ability(
      editsProfile,
      'asks',
      l10n.t('Edit your public profile'),
      l10n.t('Put any text, link or picture on your public profile and About page, if you confirm without reading it.'),
      editsProfile ? 'velog.agent.allowProfile' : switchFor('allowProfile'),
    ),
  ];
}

/** Settings that weaken a guard, or that do not do what they seem to. `setting` reads any of VS Code's. */
export function risksUnder(permissions: Permissions, setting: (key: string) => unknown): Finding[] {
  const risks: Finding[] = [];
  const add = (key: string, isRisky: (value: unknown) => boolean, text: string) => {
    if (isRisky(setting(key))) risks.push({ setting: key, text });
  };
  const approvesAll = (rules: unknown) =>
    Object.entries(rules ?? {}).some(
      ([rule, isApproved]) => isApproved === true && /^\/\^?\.[*+]?\$?\/\w*$/.test(rule),
    );
  const unknownTools = permissions.disabledTools.filter((name) => !ALL_TOOLS.some((tool) => tool.name === name));
  const extra = extraFoldersOf(permissions);

  const isOn = (value: unknown) => value === true;
  const isOff = (value: unknown) => value === false;
  const approvesTools = l10n.t(
    "VS Code approves every tool without asking. An agent can then use the terminal, and change these settings. Velog Writer's own dialogs still appear.",
  );
  add('chat.tools.global.autoApprove', isOn, approvesTools);
  add(
    'chat.tools.terminal.autoApprove',
    approvesAll,
    l10n.t('Every terminal command is approved, so an agent can change these settings.'),
  );
  add(
    'security.workspace.trust.enabled',
    isOff,
    l10n.t('Workspace Trust is off, so any folder that you open gets these tools.'),
  );
  add('http.proxyStrictSSL', isOff, l10n.t("A proxy's certificate is not checked, so it could read your token."));
  add(
    'velog.agent.extraFolders',
    () => extra.some((folder) => isInside(folder, homedir())),
    l10n.t('An extra folder holds your whole home folder.'),
  );
  add(
    'velog.agent.extraFolders',
    () => extra.length < permissions.extraFolders.length,
    l10n.t('An extra folder that is not an absolute path is ignored.'),
  );
  add(
    'velog.agent.disabledTools',
    () => unknownTools.length > 0,
    l10n.t('These names match no tool, and withhold nothing: {0}.', unknownTools.join(', ')),
  );
  return risks;
}
