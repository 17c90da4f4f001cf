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

test('links are followed to 500 files, and check_file lists 100 findings and counts the rest', async ({
  writer,
  agent,
}) => {
  writer.write('post.md', post('', Array.from({ length: 501 }, (_, index) => `[a](${index}.md)`).join('\n\n')));
  const { findings, not_listed } = await agent.call('check_file', { path: 'post.md' });
  expect([findings.length, not_listed]).toEqual([100, 400]);
});
