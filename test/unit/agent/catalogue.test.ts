import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { skillText } from '../../../src/agent/guidance';
import { permissionsFrom, widened } from '../../../src/agent/permissions';
import { abilitiesUnder, risksUnder } from '../../../src/agent/permissions-report';
import { ALL_TOOLS, listingOf, offeredTools } from '../../../src/agent/registry';
import { expectFile } from '../../support/expect-file';

const under = (settings = {}) => permissionsFrom((name) => settings[name]);
const listings = (settings = {}) => offeredTools(under(settings)).map((tool) => listingOf(tool, under(settings)));
const EVERYTHING = { allowPublic: true, allowProfile: true };

const beside = (relative: string) => path.join(import.meta.dirname, relative);

// `npm run test:unit -- --update` rewrites these files.
test('the schemas match their snapshot', () =>
  expectFile(beside('tools.snapshot.json'), JSON.stringify(listings(EVERYTHING))));
test('the skill is what the prompts say', () =>
  expectFile(beside('../../../media/skills/velog/SKILL.md'), skillText()));

test("only a tool whose result can hold a stranger's text is open to the world", () => {
  const open = listings(EVERYTHING).filter(({ annotations }) => annotations!.openWorldHint !== false);
  expect(open.map(({ name }) => name).sort()).toEqual(
    [
      ...['get_post', 'list_posts', 'search_posts', 'trending_posts', 'recent_posts', 'get_user', 'list_series'],
      ...['user_tags', 'blog_stats', 'export_posts', 'verify_backup', 'get_series', 'list_comments'],
    ].sort(),
  );
});

test('the default list is small, and has no is_private', () => {
  const list = JSON.stringify(
    listings().map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  );
  expect(Buffer.byteLength(list)).toBeLessThanOrEqual(24_000);
  expect(list).not.toContain('is_private');
});

test.skipIf(!process.env.VELOG_CORPUS)("every tool takes the peer's arguments (needs VELOG_CORPUS)", () => {
  const { tools } = JSON.parse(readFileSync(path.join(process.env.VELOG_CORPUS!, 'peer', 'tools.json'), 'utf8'));
  for (const { name, inputSchema } of tools) {
    const ours = listings(EVERYTHING).find((tool) => `velog_${tool.name}` === name)!.inputSchema;
    expect(Object.keys(ours.properties!), name).toEqual(expect.arrayContaining(Object.keys(inputSchema.properties)));
    expect(inputSchema.required ?? [], name).toEqual(expect.arrayContaining(ours.required ?? []));
  }
});

test('only a change that allows more counts as widening', () => {
  const narrow = under({ readOnly: true, disabledTools: ['whoami'] });
  const wide = under({ ...EVERYTHING, extraFolders: ['~/a'] });
  expect(widened(narrow, wide)).toEqual(Object.keys(wide));
  expect(widened(wide, narrow)).toEqual([]);
});

test.for([
  [{}, 'yes yes yes yes no asks asks asks no no'],
  [{ ...EVERYTHING, extraFolders: ['~/Pictures'] }, 'yes yes yes yes yes asks asks asks asks asks'],
  [{ ...EVERYTHING, readOnly: true }, 'yes no no no no no no no no no'],
  [{ disabledTools: ['upload_image'] }, 'yes yes yes yes no asks asks asks no no'],
  [{ disabledTools: ALL_TOOLS.map(({ name }) => name) }, 'no no no no no no no no no no'],
] as const)('the report follows the settings (%#)', ([settings, answers]) => {
  expect(abilitiesUnder(under(settings)).map(({ answer }) => answer)).toEqual(answers.split(' '));
});

test('the report names risky settings, and none by default', () => {
  const risks = (ours: object, theirs = {}) =>
    risksUnder(under(ours), (key) => theirs[key]).map(({ setting }) => setting);
  expect(risks({}, { 'chat.tools.terminal.autoApprove': { ls: true, '/.*/': false } })).toEqual([]);
  expect(risks(EVERYTHING)).toEqual([]);
  const theirs = { 'chat.tools.global.autoApprove': true, 'chat.tools.terminal.autoApprove': { '/.*/': true } };
  expect(risks({ extraFolders: ['~'] }, theirs)).toEqual([...Object.keys(theirs), 'velog.agent.extraFolders']);
});
