import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { startFakeVelog, type FakeVelog } from '../../fake-velog';
import { startComputer, type Computer } from './computer';

/** For each test, an empty Velog with @mina's account, and a new computer that has her token in the variable. */
export function openComputer() {
  const world = {} as Computer & { velog: FakeVelog; token: string };
  beforeAll(async () => void (world.velog = await startFakeVelog()));
  beforeEach(async () => {
    world.velog.reset();
    world.velog.addUser({ username: 'mina' });
    world.token = world.velog.token('mina');
    Object.assign(world, await startComputer(world.velog, { VELOG_REFRESH_TOKEN: world.token }));
  });
  afterEach(() => world.remove());
  afterAll(() => world.velog.close());
  return world;
}

export const NO_VARIABLE = { env: { VELOG_REFRESH_TOKEN: '' } };

export const post = (title: string, body = 'Words.', more = '') => `---\ntitle: ${title}\n${more}---\n\n${body}\n`;

export const DIAGRAMS = [
  '```velog-diagram\ntitle: 주문 흐름\nnodes: [{ id: a, title: 주문 }, { id: b, title: 결제 }]\nedges: [{ from: a, to: b }]\n```',
  '```mermaid\nflowchart LR\n  A[요청] --> B[응답]\n```',
].join('\n\n');
