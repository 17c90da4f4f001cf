import { readFileSync } from 'node:fs';
import { minVersion, satisfies } from 'semver';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';

interface Locked {
  engines?: { node?: string };
  hasInstallScript?: boolean;
}

const lockFile: { packages: Record<string, Locked> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const packages = Object.entries(lockFile.packages)
  .filter(([folder]) => folder !== '')
  .map(([folder, locked]) => ({ ...locked, name: folder.replace(/^.*node_modules\//, '') }));

// The exact versions of sanitize-html and secretlint's rules, and all `overrides` but `trim`, are there for this.
test('every package admits the oldest Node that we name, so `npm ci` warns of none', () => {
  const oldest = minVersion(manifest.engines.node)!;
  const ranges = packages.flatMap(({ name, engines }) => (engines?.node ? { name, range: engines.node } : []));
  expect(ranges.length).toBeGreaterThan(100);
  expect(ranges.filter(({ range }) => !satisfies(oldest, range))).toEqual([]);
});

// None is needed: esbuild and koffi get their programs as optional packages, and we use vsce neither to sign nor to
// keep a password.
test('`allowScripts` answers for each package that has an install script, and for no other', () => {
  const withScript = new Set(packages.filter(({ hasInstallScript }) => hasInstallScript).map(({ name }) => name));
  expect(Object.keys(manifest.allowScripts).sort()).toEqual([...withScript].sort());
});
