import { expect, test } from 'vitest';
import { withWordsKept } from '../../../src/diagram/mermaid/sequence-source';
import { tickIntervalFor } from '../../../src/diagram/mermaid/ticks';

test.for([
  ['A->>B: UserService#findById', 'A->>B: UserService#35;findById'],
  ['A-->>B: sid=1; HttpOnly;', 'A-->>B: sid=1#59; HttpOnly;'],
  ['A->>B: fixes #12; R&D; next', 'A->>B: fixes #35;12#59; R&D#59; next'],
  ['A->>B: save; end of it; note the id', 'A->>B: save#59; end of it#59; note the id'],
  ['A->>B: save; end'],
  ['loop issue #1', 'loop issue #35;1'],
  ['Note over A,B: long', 'Note over A,B:wrap: long'],
  ['A->>B: one; B->>A: two'],
  ['A->>B: I #9829; you &amp; me &#60; a&size;b', 'A->>B: I #9829; you #amp; me #60; a&size#59;b'],
  ['A->>B: a=1; X-XSS-Protection: 1', 'A->>B: a=1#59; X-XSS-Protection: 1'],
  ['A->>B: one; B-xA: two'],
  ['A->>B: Path=/; loop 방지', 'A->>B: Path=/#59; loop 방지'],
  ['A->>B: one; loop each; B->>A: two; end'],
  ['participant A as C# Pod #1 # a comment', 'participant A as C#35; Pod #35;1 # a comment'],
  ['Note over A,B: nowrap: long'],
  ['%% A->>B: #1'],
])('%s keeps its words', ([line, expected = line]) => {
  expect(withWordsKept(`sequenceDiagram\n  ${line}`)).toBe(`sequenceDiagram\n  ${expected}`);
});

test('other diagrams are left alone', () => {
  const source = 'flowchart LR\n  A --> B:::x; style A fill:#fff';
  expect(withWordsKept(source)).toBe(source);
});

test.for([
  ['03-01 03-01 03-02 03-02', '1day'],
  ['03-29 03-31 04-01 04-03', '1week'],
  ['03-30 03-31 04-01', undefined],
])('ticks at %s call for %s', ([ticks = '', interval]) => {
  expect(tickIntervalFor(ticks.replace(/\S+/g, '<text>$&</text>'))).toBe(interval);
});
