import type { ElkNode } from 'elkjs/lib/elk-api';
// @ts-expect-error -- The minified build comes without types.
import * as elkWorker from 'elkjs/lib/elk-worker.min.js';

/** elkjs's stand-in for a worker, below the layer that adds two timers to each call. */
interface Engine {
  dispatcher: { dispatch(event: { data: object }): void };
  onmessage: () => void;
}

let engine: Engine | undefined;

/** Lays a graph out in place. A window in the background holds each timer back by a second, so this uses none. */
export function runElk(graph: ElkNode): void {
  if (!engine) {
    engine = new (elkWorker as { Worker: new () => Engine }).Worker();
    engine.onmessage = () => undefined;
    engine.dispatcher.dispatch({ data: { cmd: 'register', algorithms: ['layered'] } });
  }
  engine.dispatcher.dispatch({ data: { cmd: 'layout', graph } });
}
