import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { install, npm } from './harness/install';
import { DIAGRAMS, openComputer, post } from './harness/open-computer';

const pc = openComputer();
const NOISE = /EBADENGINE|gyp|deprecated/;

test('the packed package holds the program and the skill, and installs without a warning', async () => {
  const root = path.join(process.env.VELOG_CLI!, '..', '..', '..');
  expect(readdirSync(root).sort()).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'dist', 'media', 'package.json']);
  expect([readdirSync(`${root}/dist`), readdirSync(`${root}/media`)]).toEqual([['cli'], ['skills']]);
  expect(readFileSync(`${root}/dist/cli/THIRD-PARTY-NOTICES.txt`, 'utf8')).toMatch(
    /=== @fontsource\/pretendard [^]*=== commander /,
  );
  expect(process.env.VELOG_CLI_INSTALL_OUTPUT).not.toMatch(NOISE);
  expect((await npm('exec --no -- velog-writer --version', path.join(root, '..', '..'))).stdout.trim()).toBe(
    manifest.version,
  );
});

// It installs the last commit, with all that building it needs.
test.runIf(existsSync(path.join(PROJECT_ROOT, '.git')))(
  'an install from Git does the main job',
  { timeout: 600_000 },
  async () => {
    const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: PROJECT_ROOT, encoding: 'utf8' }).trim();
    const { program, output, remove } = await install(
      `git+${pathToFileURL(PROJECT_ROOT).href.replace(/\/$/, '')}#${commit}`,
    );
    onTestFinished(remove);
    expect(output).not.toMatch(NOISE);
    pc.files.write('a.md', post('첫 글', DIAGRAMS));
    expect((await pc.run(['save', 'a.md'], { program })).code).toBe(0);
    expect([pc.velog.posts.length, pc.velog.uploads.length]).toEqual([1, 2]);
  },
);

test("the README's demo takes a sample post from a file to a public post", async () => {
  const { stdout } = await npm('run demo', PROJECT_ROOT);
  expect(stdout).toMatch(/now has 2 drafts and [1-9] pictures[^]*-A line that was added[^]*velog\.io\/@demo\//);
});
