import type { Size } from '../../src/diagram/geometry';
import { densityFor, MAX_FINDINGS } from '../../src/diagram/limits';
import type { Drawing, Drawn, PageName, Reply, ToPage } from '../../src/diagram/protocol';
import { send } from './host';
import { FAMILY, WEIGHTS } from './paint';
import { Viewer } from './viewer';

export type Fonts = Extract<ToPage, { kind: 'setup' }>['fonts'];

/** A picture whose size is known, and for which no surface has been made yet. */
export interface Plan extends Size, Pick<Drawn, 'findings' | 'remarks' | 'layout' | 'textPx'> {
  density: number;
  /** Resolves with what paints it, so that the last good picture stays until then. */
  painter(): Promise<(context: CanvasRenderingContext2D) => void>;
}

/** A fault in the writer's text. */
export class SourceError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Runs a page that draws whatever `plan` understands. */
export function startPage(page: PageName, plan: (drawing: Drawing, fonts: Fonts) => Plan | Promise<Plan>): void {
  const viewer = new Viewer();
  let fonts: Fonts | undefined;

  async function draw(job: number, drawing: Drawing): Promise<Reply> {
    if (!fonts) throw new Error('The fonts have not arrived.');
    const planned = await plan(drawing, fonts);
    const { w: width, h: height, textPx, layout } = planned;
    const density = densityFor(planned, planned.density);
    if (density === undefined) return { kind: 'too-large', job, width, height };
    const paint = await planned.painter();
    const context = viewer.surface(planned, density);
    paint(context);
    // Unlike toBlob, this is not held back while the window is in the background.
    const pngBase64 = context.canvas.toDataURL('image/png').slice('data:image/png;base64,'.length);
    // For the benchmark.
    if (performance.getEntriesByType('measure').length === 0) performance.measure('ready to drawn', 'ready');
    const [findings, remarks] = [planned.findings.slice(0, MAX_FINDINGS), planned.remarks?.slice(0, MAX_FINDINGS)];
    return { kind: 'drawn', job, pngBase64, width, height, textPx, findings, remarks, layout };
  }

  async function handle(message: ToPage): Promise<void> {
    if (message.kind === 'status') viewer.showStatus(message.status);
    else if (message.kind === 'draw') send(await draw(message.job, message.drawing).catch(failure(message.job)));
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

const failure =
  (job: number) =>
  (error: unknown): Reply => ({
    kind: 'failed',
    job,
    reason: (error instanceof Error ? error.message : String(error)).slice(0, 500),
    line: error instanceof SourceError ? error.line : undefined,
  });
