import { card, line, THRESHOLDS } from '../support/thresholds';
import type { Defect } from './defect';

const WORDS: Record<string, RegExp> = {
  over: /^The text of .* does not fit/,
  compressed: /a word is cut in two/,
  badge: /^The tag or icon/,
  collide: / overlaps /,
  cross: /runs through (?!its own)/,
  'own-card': /runs through its own/,
  overlap: /runs on top of/,
  diagonal: /is slanted/,
  label: /touches (card|label)/,
  'label-on-line': /touches arrow/,
  'group-title': /^The title of/,
  'group-intruder': /is not a member/,
  'unknown-node': /the id of no node/,
  'missing-end': /has no "to"/,
  'duplicate-id': /the same id/,
  unplaced: /x and y/,
  'loose-points': /has only points/,
};

const pair = [card(0, 0), card(300, 0)];

/** These have no threshold, so the twin has the part that is missing. */
const UNSOUND: typeof THRESHOLDS = [
  ['unknown-node', (by) => ({ nodes: pair, edges: [{ from: 'n0', to: `n${1 + by}` }] })],
  ['missing-end', (by) => ({ nodes: pair, edges: [{ from: 'n0', to: by ? undefined : 'n1' }] })],
  ['duplicate-id', (by) => ({ nodes: pair.map((node, index) => ({ ...node, id: by ? 'a' : `a${index}` })) })],
  ['unplaced', (by) => ({ nodes: [pair[0], by ? { title: 'B' } : pair[1]] })],
  [
    'loose-points',
    (by) => ({
      layout: by ? 'auto' : 'exact',
      nodes: [by ? { title: 'A' } : pair[0]],
      edges: [line(0, 200, 100, 200)],
    }),
  ],
];

export const diagramDefects = [...THRESHOLDS, ...UNSOUND].map(([kind, picture], index): Defect => ({
  ...{
    kind,
    name: index < THRESHOLDS.length ? `a pixel past THRESHOLDS[${index}]` : 'a missing part',
    reason: WORDS[kind],
  },
  stage:
    ({ agent }, isPlanted) =>
    async () => {
      const diagram = { title: 'T', layout: 'exact', nodes: [card(0, 0)], ...picture(Number(isPlanted)) };
      const { isError, text } = await agent.send('render_diagram', { ...diagram, upload: true });
      return isError ? text : JSON.parse(text).problems.join('\n') || undefined;
    },
}));
