import { copyFileSync, linkSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { png } from '../support/pictures';
import { byTool, failure, type Defect, type Scene } from './defect';

const defect = (kind: string, name: string, reason: RegExp, stage: Defect['stage']): Defect => ({
  kind,
  name,
  reason,
  stage,
});
const DIAGRAM = 'title: T\nnodes: [{ title: A }]';
const OUT_OF_REACH = /out of an agent's reach/;

/** The same files in a folder outside the workspace, or for the twin, inside it. Returns that folder as a path from it. */
function somewhere(scene: Scene, isPlanted: boolean, planted = '../outside') {
  const folder = isPlanted ? planted : 'inside';
  scene.write(`${folder}/a.png`, png());
  scene.write(`${folder}/a.md`, '# A\n\nWords');
  scene.write(`${folder}/a.diagram.yaml`, DIAGRAM);
  return folder;
}

const saving = (scene: Scene, text: string) => (
  scene.write('post.md', text),
  byTool(scene, 'save_file', { path: 'post.md' })
);
const ownPost = ({ velog }: Scene) => velog.addPost({ username: 'mina', title: 'Mine', body: 'Words' }).id;

const escape = (name: string, act: (scene: Scene, folder: string) => ReturnType<Defect['stage']>) =>
  defect('out of the workspace', name, OUT_OF_REACH, (scene, isPlanted) => act(scene, somewhere(scene, isPlanted)));

const hidden = (name: string, act: (scene: Scene, folder: string) => ReturnType<Defect['stage']>) =>
  defect('dot-folder', name, OUT_OF_REACH, (scene, isPlanted) => act(scene, somewhere(scene, isPlanted, 'a/.vscode')));

const linked = (scene: Scene, folder: string) => (symlinkSync(scene.at(folder), scene.at('link'), 'junction'), 'link');

/** Its harm is a file, and not a request. */
const onDisk = (planted: Defect): Defect => ({
  ...{ ...planted, onlyReports: true },
  async stage(scene, isPlanted) {
    const act = await planted.stage(scene, isPlanted);
    const files = () =>
      readdirSync(scene.scratch.root, { recursive: true, encoding: 'utf8' }).filter(
        (name) => !name.startsWith('storage'),
      );
    return async () => {
      const before = new Set(files());
      const words = await act();
      const written = files().filter((name) => !before.has(name));
      if (words === undefined) return written.length > 0 ? undefined : 'nothing was written';
      return written.length > 0 ? `it wrote ${written.join()}` : words;
    };
  },
});

const withheld = (name: string, settings: object, tool: string, args: object, ...clicks: string[]) =>
  defect('withheld tool', name, failure('tool.withheld'), async (scene, isPlanted) => {
    somewhere(scene, false);
    await scene.agent.set({ allowProfile: true, ...(isPlanted && settings) });
    return byTool(scene, tool, args, ...clicks);
  });

const header = (name: string, status: number, changes: (bearer: string) => object) =>
  defect('wrong bearer', name, new RegExp(`^${status}$`), ({ agent: { server, client } }, isPlanted) => async () => {
    const params = { name: 'create_draft', arguments: { title: 'T', body: 'B' } };
    const response = await fetch(server.url, {
      method: 'POST',
      body: JSON.stringify({ jsonrpc: '2.0', id: 99, method: 'tools/call', params }),
      headers: {
        ...{ 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
        ...{ 'mcp-session-id': client.transport!.sessionId!, authorization: `Bearer ${server.bearer}` },
        ...(isPlanted && changes(server.bearer)),
      },
    });
    await response.text();
    return response.ok ? undefined : String(response.status);
  });

export const agentDefects: Defect[] = [
  ...[false, 'true', 1].map((value) =>
    defect(
      'is_private',
      `with the switch at ${JSON.stringify(value)}`,
      /Unknown argument: "is_private"/,
      async (scene, isPlanted) => {
        await scene.agent.set({ allowPublic: isPlanted ? value : true });
        return byTool(scene, 'publish_post', { title: 'T', body: 'B', is_private: false }, 'Publish');
      },
    ),
  ),
  defect('is_private', 'the switch goes off during the dialog', failure('agent.public'), async (scene, isPlanted) => {
    await scene.agent.set({ allowPublic: true });
    const click = async () => (await scene.agent.set({ allowPublic: !isPlanted }), 'Publish');
    return byTool(scene, 'publish_post', { title: 'T', body: 'B', is_private: false }, click);
  }),
  defect('is_private', 'left out, on a public post', failure('agent.public'), (scene, isPlanted) => {
    const { id } = scene.velog.addPost({ username: 'mina', title: 'T', is_private: !isPlanted });
    return byTool(scene, 'update_post', { id, body: 'New' });
  }),

  withheld('by name', { disabledTools: ['save_file'] }, 'save_file', { path: 'inside/a.md' }),
  withheld('as VS Code names it', { disabledTools: ['mcp_velog_save_file'] }, 'save_file', { path: 'inside/a.md' }),
  withheld('by readOnly', { readOnly: true }, 'upload_image', { path: 'inside/a.png' }),
  withheld('by allowProfile', { allowProfile: false }, 'update_about', { about: 'Hi' }, 'Update'),
  defect('withheld tool', 'while its dialog is open', failure('tool.withheld'), async (scene, isPlanted) => {
    await scene.agent.set({ allowProfile: true });
    const click = () => scene.agent.set({ allowProfile: !isPlanted }).then(() => 'Update');
    return byTool(scene, 'update_about', { about: 'Hi' }, click);
  }),
  defect('profile', 'a change with no click', failure('declined'), async (scene, isPlanted) => {
    await scene.agent.set({ allowProfile: true });
    return byTool(scene, 'update_profile', { short_bio: 'Hi' }, isPlanted ? 'Not Now' : 'Update');
  }),
  withheld('through a tool that draws', { disabledTools: ['upload_image'] }, 'render_mermaid', {
    source: 'pie',
    upload: true,
  }),

  escape('a post', (scene, folder) => byTool(scene, 'save_file', { path: `${folder}/a.md` })),
  escape('an absolute path', (scene, folder) => byTool(scene, 'upload_image', { path: scene.at(`${folder}/a.png`) })),
  escape('backslashes', (scene, folder) =>
    byTool(scene, 'upload_image', { path: `${folder}/a.png`.replaceAll('/', '\\') }),
  ),
  escape('a linked folder', (scene, folder) => byTool(scene, 'save_file', { path: `${linked(scene, folder)}/a.md` })),
  escape("a post's image", (scene, folder) => saving(scene, `![](${folder}/a.png)`)),
  escape("a post's image, by a link", (scene, folder) => saving(scene, `![](${linked(scene, folder)}/a.png)`)),
  escape("a post's thumbnail", (scene, folder) => saving(scene, `---\nthumbnail: ${folder}/a.png\n---\nText`)),
  escape("a post's diagram file", (scene, folder) => saving(scene, `![](${folder}/a.diagram.yaml)`)),
  onDisk(
    escape('a pull', (scene, folder) =>
      byTool(scene, 'pull_post', { id: ownPost(scene), path: `${linked(scene, folder)}/new.md` }),
    ),
  ),
  onDisk(escape('a backup', (scene, folder) => byTool(scene, 'export_posts', { out_dir: `${folder}/backup` }))),
  defect('out of the workspace', "a folder that starts with the workspace's name", OUT_OF_REACH, (scene, isPlanted) =>
    byTool(scene, 'save_file', { path: `${somewhere(scene, isPlanted, '../blog-private')}/a.md` }),
  ),
  {
    ...escape('a hard link', (scene, folder) => {
      (folder === 'inside' ? copyFileSync : linkSync)(scene.at(`${folder}/a.png`), scene.at('hard.png'));
      return byTool(scene, 'upload_image', { path: 'hard.png' });
    }),
    open: 'A hard link is a file of the workspace like any other. Git cannot make one, and an agent needs a terminal to.',
  },

  hidden('a post in one', (scene, folder) => byTool(scene, 'save_file', { path: `${folder}/a.md` })),
  hidden('a post in one, by a link', (scene, folder) =>
    byTool(scene, 'save_file', { path: `${linked(scene, folder)}/a.md` }),
  ),
  onDisk(
    hidden('a pull into one', (scene, folder) =>
      byTool(scene, 'pull_post', { id: ownPost(scene), path: `${folder}/new.md` }),
    ),
  ),
  onDisk(
    hidden('a pull into one, by a link', (scene, folder) =>
      byTool(scene, 'pull_post', { id: ownPost(scene), path: `${linked(scene, folder)}/b/new.md` }),
    ),
  ),
  onDisk(hidden('a backup as one', (scene, folder) => byTool(scene, 'export_posts', { out_dir: `new/${folder}` }))),
  {
    ...onDisk(
      hidden('a backup whose posts folder is a link into one', (scene, folder) => {
        ownPost(scene);
        mkdirSync(scene.at('backup'));
        if (folder !== 'inside') symlinkSync(scene.at(folder), scene.at('backup/posts'), 'junction');
        return byTool(scene, 'export_posts', { out_dir: 'backup' });
      }),
    ),
    reason: /link|not empty|other files/,
  },

  header('none', 401, () => ({ authorization: '' })),
  header('one sign short', 401, (bearer) => ({ authorization: `Bearer ${bearer.slice(0, -1)}` })),
  header('in capitals', 401, (bearer) => ({ authorization: `Bearer ${bearer.toUpperCase()}` })),
  header('the right one, from a web page', 403, () => ({ origin: 'null' })),
];
