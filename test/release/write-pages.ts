// Writes the pages that `vsce` in package.json names. It runs after the build, which empties dist.
import { readFileSync, writeFileSync } from 'node:fs';
import manifest from '../../package.json';
import { packagedPages } from './packaged-pages';

const pages = packagedPages((file) => readFileSync(file, 'utf8'), 'repository' in manifest);
for (const [name, text] of Object.entries(pages)) writeFileSync(`dist/${name}`, text);
