import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const advisory = (id: string) => ({ name: 'a', title: 'A fault', url: `https://github.com/advisories/${id}` });
const known = { via: [advisory('GHSA-jxwj-j7wr-gfrw')] };

test.for([
  ['a known advisory passes', { vulnerabilities: { a: known, b: { via: ['a'] } } }, 0, /^$/],
  ['a new one fails', { vulnerabilities: { a: { via: [...known.via, advisory('GHSA-new')] } } }, 1, /GHSA-new/],
  ['an audit that did not run fails', { error: { summary: 'offline' } }, 1, /did not run/],
] as const)('%s', ([, report, status, said]) => {
  const options = { input: JSON.stringify(report), encoding: 'utf8' } as const;
  const result = spawnSync(process.execPath, ['--import', 'tsx', 'test/release/audit.ts'], options);
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(said) });
});
