import { expect, test } from 'vitest';
import { audit } from '../../../src/diagram/audit';
import { FITS, sizesOf } from '../../../src/diagram/cards';
import { PROBLEMS, WARNINGS } from '../../../src/diagram/findings';
import { graphOf } from '../../../src/diagram/graph';
import { exactly } from '../../../src/diagram/layout/placed';
import { sketchOf, withEnds } from '../../../src/diagram/layout/sketch';
import { wordsFor } from '../../../src/diagram/wording';
import { roughMeasure } from '../../support/diagrams';
import { card, line, THRESHOLDS } from '../../support/thresholds';

/** The audit of a picture in which nothing is moved or routed. */
function kindsIn(parts: object) {
  const graph = graphOf({ title: 'T', nodes: [card(0, 0)], ...parts });
  const sizes = sizesOf(graph, FITS.exact, roughMeasure);
  const sketch = sketchOf(graph, sizes.cards)!;
  return audit(exactly(withEnds(graph, sketch), sketch, sizes)).map(({ kind }) => kind);
}

test.for(THRESHOLDS)('%s is reported from its threshold on (%#)', ([kind, picture]) => {
  expect(kindsIn(picture(0))).toEqual([]);
  expect(kindsIn(picture(1))).toEqual([kind]);
});

test('a slanted line that passes a card by does not cross it', () => {
  expect(kindsIn({ edges: [line(-100, 20, 60, 250)] })).toEqual(['diagonal']);
});

test('every finding names its part, and every problem says what to change', () => {
  const diagram = { nodes: [{ id: 'db', title: 'MySQL' }] };
  const parts = [{ type: 'node', index: 0 } as const];
  for (const kind of [...PROBLEMS, ...WARNINGS].filter(
    (kind) => !['relaid-small', 'blank', 'undrawable'].includes(kind),
  )) {
    expect(wordsFor({ kind, parts }, diagram), kind).toContain('db ("MySQL")');
  }
  for (const kind of PROBLEMS.filter((kind) => kind !== 'unknown-node')) {
    expect(wordsFor({ kind, parts }, diagram), kind).toMatch(/\. (Raise|Shorten|Remove|Replace|Change|End|Give|Add) /);
  }
});
