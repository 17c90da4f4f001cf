import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';

const read = (file: string) => readFileSync(file, 'utf8');
const json = (file: string) => JSON.parse(read(file));

const { name, version, license, ...manifest } = json('package.json');
const PLACEHOLDER = 'https://github.com/YOUR_ACCOUNT/velog-writer';
const repository: string = manifest.repository?.url.replace(/^git\+|\.git$/g, '') ?? PLACEHOLDER;
const account = path.posix.basename(path.posix.dirname(repository));
const SWITCHES = { VELOG_ALLOW_PUBLIC: 'allow_public', VELOG_ALLOW_PROFILE: 'allow_profile' };

test('the package can be published, and has the one program that `npx` starts', () => {
  expect(manifest.private).toBeUndefined();
  expect(Object.keys(manifest.bin ?? {})).toEqual([name]);
});

describe('the entry for the MCP registry', () => {
  const server = json('server.json');
  const variables: { name: string }[] = server.packages[0].environmentVariables;

  test("is named after the repository's account", () => {
    // The registry allows no underscore there, and only the placeholder has one.
    expect(server.name).toBe(`io.github.${account.replace('_', '-')}/${name}`);
    expect(server.repository.url).toBe(repository);
  });

  test('is claimed by the package', () => expect(manifest.mcpName).toBe(server.name));

  test('starts this version of the server', () => {
    expect(server.version).toBe(version);
    expect(server.packages).toMatchObject([
      { identifier: name, version, packageArguments: [{ value: 'mcp' }, { name: '--folder' }] },
    ]);
  });

  test('keeps the token secret, and leaves the switches off', () => {
    expect(variables).toMatchObject([
      { name: 'VELOG_REFRESH_TOKEN', isSecret: true },
      ...Object.keys(SWITCHES).map((name) => ({ name, default: '0' })),
    ]);
  });

  test('has only variables that the manual explains', () => {
    expect(variables.filter(({ name }) => !read('docs/reference/mcp-clients.md').includes(name))).toEqual([]);
  });

  test('has a description that the registry takes', () => expect(server.description.length).toBeLessThanOrEqual(100));
});

describe('the Claude Code plugin', () => {
  const marketplace = json('.claude-plugin/marketplace.json');
  const root: string = marketplace.plugins[0].source;
  const plugin = json(path.join(root, '.claude-plugin/plugin.json'));

  test('is this version of the package', () => {
    expect(plugin).toMatchObject({ name, version, license, repository, author: { name: account } });
    expect(plugin.mcpServers.velog).toMatchObject({ command: 'npx', args: ['-y', `${name}@${version}`, 'mcp'] });
  });

  test('is in the marketplace, under the names that the manual gives', () => {
    expect(marketplace).toMatchObject({
      owner: { name: account },
      plugins: [{ name, description: plugin.description }],
    });
    expect(read('docs/reference/mcp-clients.md')).toContain(
      `/plugin marketplace add ${new URL(repository).pathname.slice(1)}`,
    );
    expect(read('docs/reference/mcp-clients.md')).toContain(`/plugin install ${name}@${marketplace.name}`);
  });

  test("has the extension's own skill, in the folder where Claude Code looks", () => {
    const skills: { path: string }[] = manifest.contributes.chatSkills;
    expect(skills.map((skill) => path.resolve(skill.path))).toEqual([path.resolve(root, 'skills/velog/SKILL.md')]);
  });

  // Claude Code runs `npm ci` in a plugin that has a lock file, which would install every build and test tool.
  test('has nothing to install', () => expect(existsSync(path.join(root, 'package-lock.json'))).toBe(false));

  test.for(Object.entries(SWITCHES))('sets %s from an option that starts off', ([variable, option]) => {
    expect(plugin.mcpServers.velog.env[variable]).toBe(`\${user_config.${option}}`);
    expect(plugin.userConfig[option]).toMatchObject({ type: 'boolean', default: false });
  });
});

test.for(['docs/guides/ko/git.md', 'docs/guides/en/git.md', 'docs/reference/mcp-clients.md'])(
  '%s pins this version wherever it runs `npx`',
  (page) => {
    const specs = Array.from(
      read(page).matchAll(/(?:npx --yes |npx -y |"-y", ")(velog-[^\s"`]+)/g),
      ([, spec]) => spec,
    );
    expect([...new Set(specs)]).toEqual([`${name}@${version}`]);
  },
);
