import type { FakeVelog } from '../fake-velog';

/** Holds the next request of a kind at Velog's door until the returned function is called. */
export function holdBack(velog: FakeVelog, kind: string) {
  let release = () => {};
  const arrived = new Promise<void>((onArrival) => {
    velog.before(
      kind,
      () =>
        new Promise<void>((resolve) => {
          release = resolve;
          onArrival();
        }),
    );
  });
  return { arrived, release: () => release() };
}
