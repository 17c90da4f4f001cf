import * as comments from './comments';
import * as saving from './operations';
import type { Operation } from './operations';
import * as profile from './profile-mutations';
import * as reading from './reading';
import * as series from './series';

/** Every operation that the product can send. */
export const OPERATIONS: readonly Operation<unknown>[] = [
  ...Object.values({ ...saving, ...reading, ...profile, ...series, ...comments }).filter(
    (value) => typeof value === 'object' && 'document' in value,
  ),
  reading.postStates(1),
];

/** A post that nobody has. */
const NO_POST = '00000000-0000-4000-8000-000000000000';

/** Variables with which any of the queries can be tried. Velog ignores those that a query does not declare. */
export const trialVariables = ({ name }: Operation<unknown>, username: string, id = NO_POST) => ({
  ...{ username, id, post0: id, name: { id }, withPost: true, withSeries: true, drafts: false, limit: 1, cursor: '' },
  input:
    name === 'SearchPosts' ? { keyword: 'velog', limit: 1, offset: 0 } : { timeframe: 'week', limit: 1, offset: 0 },
});
