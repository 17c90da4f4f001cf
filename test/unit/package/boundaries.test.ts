import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/files';

test('the boundary check fails on a deep import and on a circle between folders, types included', () => {
  const project = scratchFolder();
  onTestFinished(project.remove);
  const imports = {
    'blog/index.ts': ['./push/save'],
    'blog/push/save.ts': ['../model/post'],
    'blog/model/post.ts': [],
    'editor/good.ts': ['../blog'],
    'editor/deep.ts': ['../blog/model/post'],
    'blog/model/back.ts': ['../push/save'],
    'blog/pull/through-the-door.ts': ['../index'],
    'blog/unlisted/new.ts': ['../model/post'],
    'blog/push/upward.ts': ['../../editor/good'],
  };
  for (const [file, targets] of Object.entries(imports)) {
    const lines = targets.map((target) => `import type { Type as Other } from '${target}';\nexport type Used = Other;`);
    project.write(`src/${file}`, `${lines.join('\n')}\nexport type Type = 1;\n`);
  }
  project.write('tsconfig.json', '{}');
  const program = path.resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const args = [program, 'src', '--config', path.resolve('.dependency-cruiser.cjs'), '--no-progress'];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: project.root,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  });
  expect([...stdout.matchAll(/error ([\w-]+): src\/(\S+)/g)].map(([, rule, file]) => `${file} ${rule}`).sort()).toEqual(
    [
      'blog/model/back.ts model-imports-only-earlier-folders',
      'blog/pull/through-the-door.ts pull-imports-only-earlier-folders',
      'blog/push/upward.ts blog-imports-only-earlier-folders',
      'blog/unlisted/new.ts folder-has-its-place',
      'editor/deep.ts blog-has-one-door',
    ],
  );
  expect(status).not.toBe(0);
});
