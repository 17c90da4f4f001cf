import { FAMILY } from '../../src/diagram/font';
import { failedReply, replyFor, type Plan } from '../../src/diagram/plan';
import type { Drawable, PageName, Reply, ToPage } from '../../src/diagram/protocol';
import { send } from './host';
import { WEIGHTS } from './paint';
import { Viewer } from './viewer';

export type Fonts = Extract<ToPage, { kind: 'setup' }>['fonts'];

export interface PagePlan extends Plan {
  /** Resolves with what paints it, so that the last good picture stays until then. */
  painter(): Promise<(context: CanvasRenderingContext2D) => void>;
}

/** Runs a page that draws whatever `plan` understands. */
export function startPage(
  page: PageName,
  plan: (drawing: Drawable, fonts: Fonts) => PagePlan | Promise<PagePlan>,
): void {
  const viewer = new Viewer();
  let fonts: Fonts | undefined;

  async function draw(job: number, drawing: Drawable): Promise<Reply> {
    try {
      if (!fonts) throw new Error('The fonts have not arrived.');
      const planned = await plan(drawing, fonts);
      return await replyFor(job, planned, async (density) => {
        const pngBase64 = viewer.draw(planned, density, await planned.painter());
        // For the benchmark.
        if (performance.getEntriesByType('measure').length === 0) performance.measure('ready to drawn', 'ready');
        return { pngBase64 };
      });
    } catch (error) {
      return failedReply(job, error);
    }
  }

  async function handle(message: ToPage): Promise<void> {
    if (message.kind === 'status') viewer.showStatus(message.status);
    else if (message.kind === 'draw') send(await draw(message.job, message.drawing));
    else {
      if (message.words) viewer.label(message.words);
      for (const face of ['regular', 'bold'] as const) {
        document.fonts.add(
          await new FontFace(FAMILY, new Uint8Array(message.fonts[face]), { weight: WEIGHTS[face] }).load(),
        );
      }
      fonts = message.fonts;
    }
  }

  let turn = Promise.resolve();
  addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
    turn = turn.then(() => handle(data)).catch(reportError);
  });
  performance.mark('ready');
  send({ kind: 'ready', page });
}
