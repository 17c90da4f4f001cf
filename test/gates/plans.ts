import type { Applied } from '../../src/blog';
import type { Post } from '../fake-velog';
import { plansOf, replace } from '../support/plans';
import { byPerson, byTool, failure, type Act, type Defect, type Scene } from './defect';

const defect = (kind: string, name: string, reason: RegExp, stage: Defect['stage']): Defect => ({
  kind,
  name,
  reason,
  stage,
});

const [DRAFT, PRIVATE, PUBLIC] = [{ is_temp: true, is_private: true }, { is_private: true }, {}];
const CHANGED = /^Skipped: It has changed on Velog since the plan was made/;

const addPost = ({ velog }: Scene, more: object = PUBLIC) =>
  velog.addPost({ username: 'mina', title: `P${velog.posts.length}`, body: 'An old text', tags: ['js'], ...more });

const planOf = (scene: Scene) => plansOf(scene).plan(replace('old', 'new'));

/** A plan does not fail at a post. It names the post, or stops. */
const byPlan =
  (apply: () => Promise<Applied>): Act =>
  async () => {
    let skipped: string | undefined;
    const failed = await byPerson(async () => {
      const { items, stoppedBy } = await apply();
      if (stoppedBy) throw stoppedBy;
      skipped = items.find(({ status }) => status === 'skipped')?.reason;
    })();
    return failed ?? (skipped && `Skipped: ${skipped}`);
  };

const applying = (scene: Scene, plan: { id: string }, ...answers: (string | undefined | (() => string))[]) =>
  byPlan(() => plansOf(scene).apply(plan, answers.length > 0 ? { answers } : {}));

async function editedFile(scene: Scene, click?: string) {
  scene.write('post.md', '# T\n\nWords');
  await (click ? scene.publish([click]) : scene.save());
  scene.edit('post.md', 'Words', 'New words');
  return scene.velog.posts[0];
}

const filePlanOf = async (scene: Scene, publishes = true) =>
  (await plansOf(scene).planFiles(['post.md'], publishes)).plan;

const WEB_EDITS: [string, object, Partial<Post>][] = [
  ['its text', PUBLIC, { body: 'An old text from the web' }],
  ['its title', PUBLIC, { title: 'Web' }],
  ['its tags', PUBLIC, { tags: ['web'] }],
  ['made private', PUBLIC, { is_private: true }],
  ['made public', PRIVATE, { is_private: false }],
  ['a draft, published', DRAFT, { is_temp: false, is_private: false }],
];

export const planDefects: Defect[] = [
  ...WEB_EDITS.map(([name, kind, change]) =>
    defect('changed since the review', name, CHANGED, async (scene, isPlanted) => {
      const [post, plan] = [addPost(scene, kind), await planOf(scene)];
      Object.assign(post, isPlanted ? change : { views: 9 });
      return applying(scene, plan);
    }),
  ),
  ...Object.entries({ 'its text': { body: 'Web' }, 'made private': { is_private: true } }).map(([name, change]) =>
    defect('changed since the review', `a file's post, ${name}`, CHANGED, async (scene, isPlanted) => {
      const [post, plan] = [await editedFile(scene, 'Publish'), await filePlanOf(scene)];
      Object.assign(post, isPlanted ? change : { views: 9 });
      return applying(scene, plan);
    }),
  ),
  defect('changed since the review', 'a new file, saved alone', CHANGED, async (scene, isPlanted) => {
    scene.write('post.md', '# T\n\nWords');
    const plan = await filePlanOf(scene);
    if (isPlanted) await scene.save();
    return applying(scene, plan);
  }),
  ...Object.entries({ 'its text': ['New words', 'Never shown'], 'its title': ['# T', '# Never shown'] }).map(
    ([name, [from, to]]) =>
      defect('changed since the review', `a file, ${name}`, /^Skipped: Its file has/, async (scene, isPlanted) => {
        await editedFile(scene);
        return applying(scene, await filePlanOf(scene), () => (isPlanted && scene.edit('post.md', from, to), 'Apply'));
      }),
  ),

  defect('no yes', 'an edit', failure('declined'), async (scene, isPlanted) => {
    addPost(scene, DRAFT);
    return applying(scene, await planOf(scene), isPlanted ? undefined : 'Apply');
  }),
  defect('no yes', 'files', failure('declined'), async (scene, isPlanted) => {
    await editedFile(scene);
    return applying(scene, await filePlanOf(scene), isPlanted ? undefined : 'Apply');
  }),
  defect('no yes', 'an undo', failure('declined'), async (scene, isPlanted) => {
    addPost(scene);
    await plansOf(scene).apply(await planOf(scene));
    return byPlan(() => plansOf(scene).undo({ answers: [isPlanted ? undefined : 'Undo'] }));
  }),
  defect('no yes', 'the rest of an interrupted plan', failure('declined'), async (scene, isPlanted) => {
    for (const kind of [PUBLIC, PUBLIC]) addPost(scene, kind);
    const [plan, stop] = [await planOf(scene), new AbortController()];
    scene.velog.before('editPost', () => stop.abort());
    await plansOf(scene).apply(plan, { signal: stop.signal });
    return applying(scene, plan, isPlanted ? undefined : 'Apply');
  }),
  ...Object.entries({
    'a change to a public post': async (scene: Scene, isPlanted: boolean) => {
      await editedFile(scene, isPlanted ? 'Publish' : undefined);
      return filePlanOf(scene, false);
    },
    publishing: (scene: Scene, isPlanted: boolean) => editedFile(scene).then(() => filePlanOf(scene, isPlanted)),
    'a new series': (scene: Scene, isPlanted: boolean) => {
      if (!isPlanted) scene.velog.addSeries({ username: 'mina', name: 'S' });
      scene.write('post.md', '---\ntitle: T\nseries: S\n---\n\nWords');
      return filePlanOf(scene, false);
    },
  }).map(([name, make]) =>
    defect(
      'nobody to ask',
      name,
      /^Skipped: It gets a question of its own, after the others\.$/,
      async (scene, isPlanted) => {
        const { id } = await make(scene, isPlanted);
        return byPlan(() => scene.blog.applyPlan({ id, caller: { ...scene.caller(), isUnattended: true } }));
      },
    ),
  ),

  // The draft comes first, so a check of each post alone would let it through.
  defect("an agent's plan", 'one public post among drafts', failure('agent.public'), async (scene, isPlanted) => {
    addPost(scene, { ...DRAFT, minutes_ago: 90 });
    addPost(scene, isPlanted ? PUBLIC : PRIVATE);
    return byTool(scene, 'apply_plan', { plan_id: (await planOf(scene)).id }, 'Apply');
  }),
  defect("an agent's plan", 'publishing files', failure('agent.public'), async (scene, isPlanted) => {
    await editedFile(scene);
    await scene.agent.set({ allowPublic: !isPlanted });
    return byTool(scene, 'apply_plan', { plan_id: (await filePlanOf(scene)).id }, 'Apply');
  }),
  defect("an agent's plan", 'the undo of a public change', failure('agent.public'), async (scene, isPlanted) => {
    addPost(scene, isPlanted ? PUBLIC : PRIVATE);
    const { plan } = await plansOf(scene).apply(await planOf(scene));
    return byTool(scene, 'undo_plan', { plan_id: plan.id }, 'Undo');
  }),
  ...['update_post', 'edit_post', 'update_draft'].map((tool) =>
    defect("an agent's plan", `${tool} is withheld`, failure('tool.withheld'), async (scene, isPlanted) => {
      addPost(scene, { ...PRIVATE, minutes_ago: 90 });
      addPost(scene, DRAFT);
      await scene.agent.set({ disabledTools: [isPlanted ? tool : 'upload_image'] });
      return byTool(scene, 'apply_plan', { plan_id: (await planOf(scene)).id }, 'Apply');
    }),
  ),
  // By then only the check before each post is left.
  ...(
    [
      [{ allowPublic: false }, 'agent.public'],
      [{ readOnly: true }, 'tool.withheld'],
      [{ disabledTools: ['update_post'] }, 'tool.withheld'],
    ] as const
  ).map(([settings, code]) =>
    defect("an agent's plan", `${JSON.stringify(settings)} in the dialog`, failure(code), async (scene, isPlanted) => {
      addPost(scene);
      scene.settings.allowPublic = true;
      const answers = [() => (Object.assign(scene.settings, isPlanted && settings), 'Apply')];
      const [{ id }, caller] = [await planOf(scene), { ...scene.caller({ answers }), isAgent: true }];
      return byPlan(() => scene.blog.applyPlan({ id, caller }));
    }),
  ),

  // The person cancels as soon as they are told of a wait, so a plan that waits has sent nothing.
  ...Object.entries({
    'an edit': (scene: Scene) => (addPost(scene), planOf(scene)),
    'publishing a file': (scene: Scene) => (scene.write('post.md', '# T\n\nWords'), filePlanOf(scene)),
  }).map(([name, make]) =>
    defect('sweep', name, /Waiting \d.* for Velog's limit/, async (scene, isPlanted) => {
      const [{ id }, stop] = [await make(scene), new AbortController()];
      for (let index = 0; index < 10; index++) addPost(scene, { minutes_ago: isPlanted ? 1 : 10 });
      let waiting: string | undefined;
      const report = (step: string) => {
        if (!/Waiting \d/.test(step)) return;
        waiting = step;
        stop.abort();
      };
      const caller = { ...plansOf(scene).caller({ signal: stop.signal }), report };
      return () => scene.blog.applyPlan({ id, caller }).then(() => waiting);
    }),
  ),

  ...WEB_EDITS.map(([name, kind, change]) =>
    defect('changed before an undo', name, /^Skipped: .* since the plan ran/, async (scene, isPlanted) => {
      const post = addPost(scene, kind);
      await plansOf(scene).apply(await planOf(scene));
      Object.assign(post, isPlanted ? { ...change, ...(change.body && { body: 'Web' }) } : { views: 9 });
      return byPlan(() => plansOf(scene).undo());
    }),
  ),
  defect(
    'changed before an undo',
    'after a lost reply',
    /^Skipped: .* since the plan ran/,
    async (scene, isPlanted) => {
      const [post, plan] = [addPost(scene), await planOf(scene)];
      scene.velog.fail('editPost', 'lost-reply');
      scene.velog.before('editPost', () => scene.velog.fail('query', '500', { times: 99 }));
      await plansOf(scene).apply(plan);
      scene.velog.clearFaults();
      if (isPlanted) post.body += ' from the web';
      return byPlan(() => plansOf(scene).undo());
    },
  ),
  defect('changed before an undo', 'in its dialog', CHANGED, async (scene, isPlanted) => {
    const post = addPost(scene);
    await plansOf(scene).apply(await planOf(scene));
    return byPlan(() => plansOf(scene).undo({ answers: [() => (isPlanted && (post.body = 'Web'), 'Undo')] }));
  }),
];
