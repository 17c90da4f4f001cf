import { byPerson, byTool, failure, type Defect, type Scene } from './defect';

/** Three posts that are not public, unless the first is meant to be. */
function seed({ velog }: Scene, isPublic = false) {
  const { id } = velog.addSeries({ username: 'mina', name: 'Notes' });
  const add = (title: string, is_private = true) =>
    velog.addPost({ username: 'mina', title, series_id: id, is_private }).id;
  return { id, ids: [add('A', !isPublic), add('B'), add('C')], add };
}

type Seeded = ReturnType<typeof seed>;

const defect = (kind: string, name: string, code: string, stage: Defect['stage']): Defect => ({
  kind,
  name,
  reason: failure(code),
  stage,
});

export const seriesDefects: Defect[] = [
  ...Object.entries({
    reordered: ({ velog }: Scene) => velog.reorder(velog.series[0], ['B', 'A', 'C']),
    renamed: ({ velog }: Scene) => (velog.series[0].name = 'Web'),
    'given a post': (_: Scene, { add }: Seeded) => add('D'),
  }).map(([name, change]) =>
    defect('stale series', `${name} in the dialog`, 'series.changed', (scene, isPlanted) => {
      const series = seed(scene);
      const caller = scene.caller({ answers: [() => (isPlanted && change(scene, series), 'Apply')] });
      return byPerson(() => scene.blog.editSeries({ id: series.id, postIds: series.ids.toReversed(), caller }));
    }),
  ),
  defect('stale series', 'reordered since it was shown', 'series.changed', (scene, isPlanted) => {
    const { id, ids } = seed(scene);
    if (isPlanted) scene.velog.reorder({ id }, ['B', 'A', 'C']);
    const caller = scene.caller({ answers: ['Apply'] });
    return byPerson(() => scene.blog.editSeries({ id, postIds: ids.toReversed(), basedOn: ids, caller }));
  }),

  // With a new name, which Velog would store before it looks at the list.
  ...Object.entries({
    'a post is missing': ([a, b]: string[]) => [b, a],
    'a post is there twice': ([a, b]: string[]) => [b, a, a],
    'a post of no series': ([a, b]: string[], other: string) => [b, a, other],
  }).map(([name, listOf]) =>
    defect('wrong list', name, 'series.order', (scene, isPlanted) => {
      const [{ id, ids }, other] = [seed(scene), scene.velog.addPost({ username: 'mina', title: 'Other' })];
      const post_ids = isPlanted ? listOf(ids, other.id) : ids.toReversed();
      return byTool(scene, 'set_series', { id, name: 'New', post_ids }, 'Apply');
    }),
  ),

  // A dialog that came before the refusal would be declined, which is a miss.
  defect("an agent's edit", 'it has a public post', 'agent.public', (scene, isPlanted) =>
    byTool(scene, 'set_series', { id: seed(scene, isPlanted).id, name: 'New' }, isPlanted ? undefined : 'Apply'),
  ),
  defect("an agent's edit", 'a post goes public in the dialog', 'agent.public', (scene, isPlanted) => {
    const click = () => ((scene.velog.posts[0].is_private = !isPlanted), 'Apply');
    return byTool(scene, 'set_series', { id: seed(scene).id, name: 'New' }, click);
  }),
  defect("an agent's edit", 'no yes', 'declined', (scene, isPlanted) =>
    byTool(scene, 'set_series', { id: seed(scene).id, name: 'New' }, isPlanted ? undefined : 'Apply'),
  ),
];
