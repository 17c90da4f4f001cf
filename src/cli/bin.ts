#!/usr/bin/env node
import { version } from '../../package.json';

// This file is built apart from the rest, so that `--version` loads nothing.
const args = process.argv.slice(2);
if (args.length === 1 && args[0] === '--version') process.stdout.write(`${version}\n`);
else void import('./main').then(({ main }) => main(args, { version, dist: `${__dirname}/..` }));
