import { expect, test } from 'vitest';
import { permissionsFrom, widened } from '../../../src/agent/permissions';
import { ALL_TOOLS, offered, withheldBy } from '../../../src/agent/registry';

const under = (settings = {}) => permissionsFrom((name) => settings[name]);

test('only true is on, and a list takes only texts that say something', () => {
  const loose = { allowPublic: 'true', allowProfile: 1, readOnly: 'yes' };
  const lists = { disabledTools: [' MCP_Velog_Whoami ', 'velog_a', 'b_velog_c', ' ', 7], extraFolders: ' /a ' };
  expect(under({ ...loose, ...lists })).toEqual({
    ...{ allowPublic: false, allowProfile: false, readOnly: false },
    ...{ disabledTools: ['whoami', 'a', 'b_velog_c'], extraFolders: ['/a'] },
  });
});

test.for([
  ['allowPublic', false, true],
  ['allowProfile', false, true],
  ['readOnly', true, false],
  ['disabledTools', ['a', 'b'], ['a']],
  ['extraFolders', ['/a'], ['/a', '/b']],
] as const)('%s is widened from %j to %j, and by no other change', ([name, narrow, wide]) => {
  const change = (from: unknown, to: unknown) => widened(under({ [name]: from }), under({ [name]: to }));
  expect([change(narrow, wide), change(wide, narrow), change(wide, wide), change(narrow, narrow)]).toEqual([
    [name],
    [],
    [],
    [],
  ]);
});

test.for([
  ['whoami', { readOnly: true }, undefined],
  ['whoami', { disabledTools: ['whoami'] }, 'disabledTools'],
  ['save_file', {}, undefined],
  ['save_file', { readOnly: true }, 'readOnly'],
  ['update_about', {}, 'allowProfile'],
  ['update_about', { allowProfile: true }, undefined],
  ['update_about', { allowProfile: true, readOnly: true }, 'readOnly'],
] as const)('%s under %j is withheld by %s', ([name, settings, setting]) => {
  expect(
    withheldBy(
      ALL_TOOLS.find((tool) => tool.name === name)!,
      under(settings),
    ),
  ).toBe(setting);
});

test('a call finds its tool, or learns why there is none', () => {
  expect(offered('save_file', under()).name).toBe('save_file');
  expect(() => offered('x'.repeat(65), under())).toThrow(
    expect.objectContaining({ code: 'tool.unknown', message: `There is no tool "${'x'.repeat(64)}".` }),
  );
  expect(() => offered('save_file', under({ readOnly: true }))).toThrow(
    expect.objectContaining({
      code: 'tool.withheld',
      message: 'save_file is withheld by the setting velog.agent.readOnly. Only the person may change that.',
    }),
  );
});
