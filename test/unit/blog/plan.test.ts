import { describe, expect, test } from 'vitest';
import { permissionsFrom } from '../../../src/agent/permissions';
import { remoteDigest } from '../../../src/blog';
import { FLAGS, inputOf } from '../../../src/blog/model/content';
import { plan, type Consent } from '../../../src/blog/push/plan';
import { GITHUB_TOKEN as KEY } from '../../support/credentials';

const account = { id: 'me', username: 'mina', is_trusted: true };
const DRAFT = {
  ...{ id: 'p', title: 'T', body: 'Old', tags: [], url_slug: 'T', thumbnail: null, meta: {}, series: null },
  ...{ is_markdown: true, user: account, ...FLAGS.draft },
};
const [PUBLIC, PRIVATE] = [
  { ...DRAFT, ...FLAGS.public },
  { ...DRAFT, ...FLAGS.private },
];
const PICTURE = { label: 'a.png', hash: 'h' };
const SMALL = { ...PICTURE, smallText: { line: 1, message: 'Small' } };
const recent = (count: number, is_temp: boolean) =>
  Array.from({ length: count }, (_, index) => ({
    id: `r${index}`,
    url_slug: `r${index}`,
    released_at: 0,
    is_temp,
    is_private: false,
  }));

/** A file's edit of the body, by a person, unless a case says otherwise. `post: null` is a new post. */
function planOf(
  { post = DRAFT as typeof DRAFT | null, content, target, settings = {}, overview, situation, ...draft },
  consent: Consent = { agreed: [] },
) {
  return plan(
    {
      ...{ isFile: true, byAgent: false, source: '', uploads: [], excused: [], ...draft },
      content: { title: 'T', body: 'New', ...content },
      target: post ? { id: 'p', syncedDigest: remoteDigest(post), ...target } : undefined,
    },
    {
      overview: {
        account,
        time: 0,
        post: post ?? undefined,
        series: [{ id: 's', name: 'Known', url_slug: 'Known' }],
        recent: [],
        ...overview,
      },
      ...{ permissions: permissionsFrom((name) => settings[name]), creationWaitMs: 0, ...situation },
    },
    consent,
  );
}

function summaryOf(step: ReturnType<typeof plan>): string {
  if (step.kind === 'refuse') return `refuse ${step.problem.code}`;
  return step.kind === 'ask' ? `ask ${step.asks.map(({ id }) => id).join(' ')}` : step.kind;
}

const STALE = { syncedDigest: 'other' };
const SMALL_AND_OUTSIDE = [{ ...SMALL, outside: '/a.png' }];

// The case, what a person gets, and what an agent gets.
const CASES = [
  ['a new draft', { post: null }, 'send', 'send'],
  ['an edit', {}, 'send', 'send'],
  ['the same text', { content: { body: 'Old' } }, 'unchanged', 'unchanged'],
  ['the same text of a public post', { post: PUBLIC, content: { body: 'Old' } }, 'unchanged', 'unchanged'],
  ['an unedited file that Velog spells otherwise', { target: { isUnedited: true } }, 'unchanged', 'unchanged'],
  ['a picture with no address', { uploads: [PICTURE] }, 'upload', 'upload'],
  ['a deleted post', { overview: { post: undefined } }, 'refuse post.missing', 'refuse post.missing'],
  ["another's post", { post: { ...DRAFT, user: { id: 'x' } } }, 'refuse post.not-yours', 'refuse post.not-yours'],
  ["another's series", { content: { seriesId: 'x' } }, 'refuse series.not-yours', 'refuse series.not-yours'],
  ['a known series', { content: { series: 'known' } }, 'send', 'send'],
  ['a new series', { content: { series: 'New' } }, 'ask create-series', 'ask create-series'],
  [
    'a renamed series',
    { post: { ...DRAFT, series: { id: 's' } }, content: { series: 'Was' }, target: { syncedSeriesId: 's' } },
    'send',
    'send',
  ],
  ['a change on Velog', { target: STALE }, 'ask overwrite', 'refuse post.changed'],
  ['no rev', { target: { syncedDigest: undefined } }, 'ask overwrite', 'refuse post.changed'],
  ['no rev, where any version will do', { target: { syncedDigest: undefined, takesLatest: true } }, 'send', 'send'],
  [
    'a change that its own lost edit made',
    {
      ...{ post: { ...DRAFT, body: 'Sent' }, target: { syncedDigest: remoteDigest(DRAFT) } },
      situation: { pendingEdit: { before: DRAFT, sent: [{ ...inputOf(DRAFT), body: 'Sent' }] } },
    },
    'send',
    'send',
  ],
  ['no text', { content: { body: ' ' } }, 'ask empty', 'refuse post.emptied'],
  ['a credential', { content: { body: KEY } }, 'ask credential', 'refuse credential'],
  ['one in a diagram', { uploads: [{ ...PICTURE, diagram: { text: KEY } }] }, 'ask credential', 'refuse credential'],
  ['one that Velog holds', { post: { ...DRAFT, body: KEY }, content: { body: `${KEY} more` } }, 'send', 'send'],
  [
    'that one, going further',
    { post: { ...DRAFT, body: KEY }, content: { body: KEY }, visibility: 'private' },
    'ask credential',
    'refuse credential',
  ],
  ['an exposed comment', { exposedComment: '%%x%%' }, 'ask exposed-comment', 'ask exposed-comment'],
  ['publishing privately', { visibility: 'private' }, 'send', 'send'],
  ['publishing', { visibility: 'public' }, 'ask publish', 'refuse agent.public'],
  [
    'publishing, with the switch on',
    { visibility: 'public', settings: { allowPublic: true } },
    'ask publish',
    'ask publish',
  ],
  ['an edit of a public post', { post: PUBLIC }, 'ask update', 'refuse agent.public'],
  ['that, with the switch on', { post: PUBLIC, settings: { allowPublic: true } }, 'ask update', 'ask update'],
  [
    'that, losing its address',
    { post: PUBLIC, settings: { allowPublic: true }, situation: { hasOlderTwin: true } },
    'ask update',
    'refuse post.address',
  ],
  ['unpublishing', { post: PUBLIC, visibility: 'draft' }, 'ask unpublish', 'ask unpublish'],
  [
    'a draft that is published',
    { post: PRIVATE, target: { mustBe: 'draft' } },
    'refuse post.is-published',
    'refuse post.is-published',
  ],
  ['an armed sweep', { overview: { recent: recent(10, true) } }, 'refuse sweep.armed', 'refuse sweep.armed'],
  [
    'a sixth release',
    { visibility: 'public', overview: { recent: recent(5, false) } },
    'refuse publish.rate',
    'refuse agent.public',
  ],
  ['a 31st post', { post: null, situation: { creationWaitMs: 1 } }, 'send', 'refuse agent.rate'],
  ['over 1 MiB', { content: { body: 'x '.repeat(600_000) } }, 'refuse velog.too-large', 'refuse velog.too-large'],
  ['small text', { uploads: [SMALL] }, 'ask small-text', 'refuse diagram.small-text'],
  ['small text, again', { uploads: [{ ...PICTURE, smallText: { wasWarnedOf: true } }] }, 'ask small-text', 'upload'],
  [
    "a body's diagram, with uploads withheld",
    { isFile: false, uploads: [PICTURE], settings: { disabledTools: ['upload_image'] } },
    'upload',
    'refuse tool.withheld',
  ],
  [
    'an excuse that Velog does not bear out',
    { excused: [{ line: 1, message: '', image: 'a.png' }] },
    'refuse file.flawed',
    'refuse file.flawed',
  ],
  ['one that it does', { post: { ...DRAFT, body: '![](a.png)' }, excused: [{ image: 'a.png' }] }, 'send', 'send'],
  [
    'a body that was read before a change',
    { target: { seen: { digests: { body: 'x' }, written: ['body'] } } },
    'refuse post.changed',
    'refuse post.changed',
  ],
  [
    'everything at once',
    { target: STALE, visibility: 'public', content: { body: KEY, series: 'New' }, uploads: SMALL_AND_OUTSIDE },
    'ask overwrite credential publish create-series small-text outside-image',
    'refuse agent.public',
  ],
] as const;

describe.for(CASES)('%s', ([, given, forPerson, forAgent]) => {
  test(`a person: ${forPerson}`, () => expect(summaryOf(planOf(given))).toBe(forPerson));
  test(`an agent: ${forAgent}`, () => expect(summaryOf(planOf({ ...given, byAgent: true }))).toBe(forAgent));
});

describe('consent', () => {
  const yesTo = (given): Consent => ({ agreed: planOf(given).asks.flatMap(({ covers }) => covers) });

  test.for(CASES.filter(([, , step]) => step.startsWith('ask')))('ends the questions about %s', ([, given]) => {
    expect(summaryOf(planOf(given, yesTo(given)))).toBe('uploads' in given ? 'upload' : 'send');
  });

  test.for([
    ['overwrite', { target: STALE }, { post: { ...DRAFT, body: 'Web' } }],
    ['empty', { content: { body: '' } }, { post: { ...DRAFT, body: 'Web' } }],
    ['update', { post: PUBLIC }, { post: { ...PUBLIC, body: 'Web' } }],
    ['update', { post: PUBLIC }, { situation: { hasOlderTwin: true } }],
    ['publish', { visibility: 'public' }, { post: PRIVATE }],
    ['credential', { content: { body: KEY } }, { content: { body: `${KEY.slice(0, -2)}Zq` } }],
    ['outside-image', { uploads: [{ ...PICTURE, outside: '/a' }] }, { uploads: [{ ...PICTURE, outside: '/b' }] }],
  ] as const)('to %s does not hold once that has changed', ([id, given, change]) => {
    expect(summaryOf(planOf({ ...given, ...change }, yesTo(given)))).toBe(`ask ${id}`);
  });

  test('can choose another visibility, or the series that the post is in', () => {
    const step = planOf(
      { visibility: 'public', content: { series: 'New' } },
      { agreed: [], visibility: 'private', keepsSeries: true },
    );
    expect(step).toMatchObject({ kind: 'send', change: { newSeries: undefined, input: FLAGS.private } });
  });
});

test('a plan changes nothing that it is given, and is the same each time', () => {
  const given = CASES.at(-1)![1];
  const before = structuredClone([given, DRAFT]);
  expect(planOf(given)).toEqual(planOf(given));
  expect([given, DRAFT]).toEqual(before);
});
