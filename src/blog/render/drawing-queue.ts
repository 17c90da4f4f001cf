import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import { Problem } from '../model/problem';

/** The first page of a window can take several seconds to load. */
export const DRAWING_TIMEOUT_MS = 30_000;
const MOST_WAITING = 200;

export const drawingTimedOut = () =>
  new Problem('drawing.timeout', {
    what: l10n.t('Drawing the picture took more than {0} seconds.', Math.round(DRAWING_TIMEOUT_MS / 1000)),
    next: l10n.t('Try again, or split the diagram.'),
  });

/** Every host draws one picture at a time, and lets only so many wait. */
export class DrawingQueue {
  readonly #queue = pLimit(1);
  #waiting = 0;

  async add<Result>(draw: () => Promise<Result>): Promise<Result> {
    if (this.#waiting >= MOST_WAITING) {
      throw new Problem('drawing.busy', {
        what: l10n.t('{0} pictures are already waiting to be drawn.', MOST_WAITING),
      });
    }
    this.#waiting++;
    return this.#queue(draw).finally(() => this.#waiting--);
  }
}
