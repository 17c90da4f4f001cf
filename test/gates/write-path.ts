import { png } from '../support/pictures';
import { byPerson, byTool, failure, type Defect, type Scene } from './defect';

type Stage = Defect['stage'];
const defect = (kind: string, name: string, code: string, stage: Stage): Defect => ({
  kind,
  name,
  reason: failure(code),
  stage,
});

const ownerFor = ({ velog }: Scene, isPlanted: boolean) =>
  isPlanted ? velog.addUser({ username: 'other' }).username : 'mina';

async function editedFile(scene: Scene, clicks?: string[]) {
  scene.write('post.md', '# T\n\nWords');
  await (clicks ? scene.publish(clicks) : scene.save());
  // An upload cannot be taken back, so none may come before a refusal.
  scene.write('a.png', png());
  scene.edit('post.md', 'Words', 'New words ![](a.png)');
  return scene.velog.posts.at(-1)!;
}

/** Web drafts count toward the sweep, and not toward our own limit of five releases. */
function addRecent({ velog }: Scene, count: number, is_temp = true) {
  for (let index = 0; index < count; index++)
    velog.addPost({ username: 'mina', title: `R${index}`, minutes_ago: 1, is_temp });
}

const publishing = (scene: Scene, click = 'Publish') => {
  void scene.agent.set({ allowPublic: true });
  return byTool(scene, 'publish_post', { title: 'T', body: 'B', is_private: false }, click);
};

const declined = (
  name: string,
  button: string,
  stage: (scene: Scene, click: string | undefined) => ReturnType<Stage>,
) => defect('declined dialog', name, 'declined', (scene, isPlanted) => stage(scene, isPlanted ? undefined : button));

export const writePathDefects: Defect[] = [
  ...(
    [
      ['update_post', { body: 'Mine' }, 'Update'],
      ['unpublish_post', {}, 'Unpublish'],
    ] as const
  ).map(([tool, args, click]) =>
    defect("another's post", tool, 'post.not-yours', async (scene, isPlanted) => {
      const { id } = scene.velog.addPost({ username: ownerFor(scene, isPlanted), title: 'Theirs' });
      await scene.agent.set({ allowPublic: true });
      return byTool(scene, tool, { id, ...args }, click);
    }),
  ),
  defect("another's post", "a file's velog_id", 'post.not-yours', (scene, isPlanted) => {
    const { id } = scene.velog.addPost({ username: ownerFor(scene, isPlanted), title: 'Theirs' });
    scene.write('a.png', png());
    scene.write('post.md', `---\nvelog_id: ${id}\n---\n# Mine\n\n![](a.png)`);
    return byPerson(() => scene.save('post.md', { answers: ['Overwrite', 'Update'] }));
  }),
  ...['create_draft', 'publish_post', 'update_draft'].map((tool) =>
    defect("another's series", tool, 'series.not-yours', async (scene, isPlanted) => {
      const series = scene.velog.addSeries({ username: ownerFor(scene, isPlanted), name: 'S' });
      const id = tool === 'update_draft' ? (await editedFile(scene)).id : undefined;
      return byTool(scene, tool, { id, title: 'T', body: 'B', series_id: series.id });
    }),
  ),

  ...Object.entries({ body: 'Web', title: 'Web', tags: ['web'], url_slug: 'web' }).map(([field, value]) =>
    defect('stale rev', `a file's, after a web edit of the ${field}`, 'post.changed', async (scene, isPlanted) => {
      Object.assign(await editedFile(scene), isPlanted ? { [field]: value } : { views: 9 });
      return byTool(scene, 'save_file', { path: 'post.md' });
    }),
  ),
  ...['update_draft', 'publish_draft'].map((tool) =>
    defect('stale rev', tool, 'post.changed', async (scene, isPlanted) => {
      const { id, rev } = JSON.parse((await scene.agent.send('create_draft', { title: 'T', body: 'B' })).text);
      if (isPlanted) scene.velog.posts[0].body = 'Web';
      return byTool(scene, tool, { id, rev, ...(tool === 'update_draft' && { body: 'New' }) });
    }),
  ),
  defect('stale rev', 'an older checkout of the file', 'post.changed', async (scene, isPlanted) => {
    await editedFile(scene);
    const older = scene.read('post.md');
    await scene.save();
    scene.write('post.md', `${isPlanted ? older : scene.read('post.md')}\nMore`);
    return byTool(scene, 'save_file', { path: 'post.md' });
  }),
  defect('stale rev', 'a web edit while the dialog is open', 'post.changed', async (scene, isPlanted) => {
    const post = await editedFile(scene, ['Publish']);
    await scene.agent.set({ allowPublic: true });
    return byTool(scene, 'save_file', { path: 'post.md' }, () => (isPlanted && (post.body = 'Web'), 'Update'));
  }),

  defect('recent public posts', 'a release after the ninth', 'sweep.would-arm', (scene, isPlanted) => {
    addRecent(scene, isPlanted ? 9 : 8);
    return publishing(scene);
  }),
  defect('recent public posts', 'a draft after the tenth', 'sweep.armed', (scene, isPlanted) => {
    addRecent(scene, isPlanted ? 10 : 9, false);
    return byTool(scene, 'create_draft', { title: 'T', body: 'B' });
  }),
  defect('recent public posts', 'the ninth, while the dialog is open', 'sweep.would-arm', async (scene, isPlanted) => {
    addRecent(scene, 8);
    await scene.agent.set({ allowPublic: true });
    const click = () => (addRecent(scene, Number(isPlanted)), 'Publish');
    return byTool(scene, 'publish_post', { title: 'T', body: 'B', is_private: false }, click);
  }),
  defect('recent public posts', 'a sixth release', 'publish.rate', (scene, isPlanted) => {
    addRecent(scene, isPlanted ? 5 : 4, false);
    return publishing(scene);
  }),

  declined('Publish, by command', 'Publish', async (scene, click) => {
    await editedFile(scene);
    return byPerson(() => scene.publish([click]));
  }),
  declined('Update, by command', 'Update', async (scene, click) => {
    await editedFile(scene, ['Publish']);
    return byPerson(() => scene.save('post.md', { answers: [click] }));
  }),
  declined('Overwrite', 'Overwrite', async (scene, click) => {
    (await editedFile(scene)).body = 'Web';
    return byPerson(() => scene.save('post.md', { answers: [click] }));
  }),
  declined('Publish, by an agent', 'Publish', async (scene, click) => {
    await scene.agent.set({ allowPublic: true });
    return byTool(scene, 'publish_post', { title: 'T', body: 'B', is_private: false }, click);
  }),
  declined('Unpublish', 'Unpublish', async (scene, click) =>
    byTool(scene, 'unpublish_post', { id: (await editedFile(scene, ['Publish'])).id }, click),
  ),
  declined('Create Series', 'Create Series', (scene, click) => byTool(scene, 'create_series', { name: 'S' }, click)),
];
