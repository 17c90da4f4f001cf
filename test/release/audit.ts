// Reads `npm audit --json`, and fails on any advisory that is not known to be harmless here.
import { readFileSync } from 'node:fs';

/** sanitize-html's fixes need Node 22. They concern tags and options that `markdown/filter.test.ts` keeps out. */
const HARMLESS = ['GHSA-jxwj-j7wr-gfrw', 'GHSA-g8qq-57p8-ggw5'];

interface Report {
  /** In `via`, a string names another package of the report. */
  vulnerabilities?: Record<string, { via: (string | { name: string; title: string; url: string })[] }>;
}

const text = readFileSync(0, 'utf8');
const { vulnerabilities } = JSON.parse(text) as Report;
if (!vulnerabilities) throw new Error(`The audit did not run: ${text}`);
const advisories = Object.values(vulnerabilities)
  .flatMap(({ via }) => via.filter((cause) => typeof cause !== 'string'))
  .filter(({ url }) => !HARMLESS.some((id) => url.endsWith(`/${id}`)));
for (const { name, title, url } of advisories) console.error(`${name}: ${title} (${url})`);
process.exitCode = advisories.length > 0 ? 1 : 0;
