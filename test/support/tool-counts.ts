import { ALL_TOOLS } from '../../src/agent/registry';

const withEffect = (...effects: string[]) => ALL_TOOLS.filter(({ effect }) => effects.includes(effect)).length;

/** How many tools a client should be offered. `tools.snapshot.json` holds their names. */
export const TOOL_COUNTS = {
  byDefault: withEffect('read', 'add', 'change'),
  readOnly: withEffect('read'),
  withProfile: ALL_TOOLS.length,
};
