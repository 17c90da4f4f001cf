// A published version can never be replaced, so the release workflow stops here if the tag is not ready.
import { readFileSync } from 'node:fs';
import manifest from '../../package.json';

const { version } = manifest;
const tag = process.argv[2];
const headings = readFileSync('CHANGELOG.md', 'utf8').split(/\r?\n/);
const faults = [
  tag !== `v${version}` && `The tag is ${tag}, and the version in package.json is ${version}.`,
  !headings.includes(`## ${version}`) && `CHANGELOG.md has no section for ${version}.`,
  !('repository' in manifest) && 'package.json names no repository. See docs/development/releasing.md.',
].filter(Boolean);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
