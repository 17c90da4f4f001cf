import { expect } from 'vitest';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';

test.for([
  [999, 1],
  [1_000, 0],
])('a dead link after %i others gives %i findings', async ([others, findings], { writer }) => {
  writer.write('post.md', post('', `## A\n\n${'[a](#a)\n\n'.repeat(others)}[b](#b)`));
  expect(await writer.check()).toHaveLength(findings);
});

test('links are followed to 500 files, and check_file counts the findings', async ({ writer, agent }) => {
  writer.write('post.md', post('', Array.from({ length: 501 }, (_, index) => `[a](${index}.md)`).join('\n\n')));
  const { findings_total } = await agent.call('check_file', { path: 'post.md' });
  expect(findings_total).toBe(500);
});
