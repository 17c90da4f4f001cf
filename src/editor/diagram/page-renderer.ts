import * as l10n from '@vscode/l10n';
import {
  DRAWING_TIMEOUT_MS,
  DrawingQueue,
  drawingTimedOut,
  Problem,
  type DrawingBackend,
  type DrawOptions,
} from '../../blog';
import { FromPage, pageFor, type Drawable, type PageName, type Reply, type ToPage } from '../../diagram/protocol';

/** The panel, as far as drawing needs it. */
export interface Surface {
  /** Puts a page into the panel, and opens that first if need be. */
  load(page: PageName): Promise<void>;
  /** What a page needs before it can draw. */
  setup(): Promise<ToPage[]>;
  post(message: ToPage): void;
  close(): void;
  onClick(button: 'save' | 'upload'): void;
}

const MOST_REOPENINGS = 2;

export class PanelClosed extends Error {}

/** Has the page draw one picture at a time, and sees that every request ends. */
export class PageRenderer implements DrawingBackend {
  readonly #queue = new DrawingQueue();
  #jobs = 0;
  #page: PageName | undefined;
  #isReady = false;
  #shown: ToPage | undefined;
  #pending:
    { request: ToPage & { job: number }; resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;

  constructor(private readonly surface: Surface) {}

  draw(drawing: Drawable, { signal, isPreview }: DrawOptions = {}): Promise<Reply> {
    // A live preview ends when its panel is closed. Any other drawing opens the panel again.
    const attempt = async (reopenings: number): Promise<Reply> => {
      signal?.throwIfAborted();
      try {
        return await this.#send(drawing, signal);
      } catch (error) {
        if (!(error instanceof PanelClosed) || isPreview) throw error;
        if (reopenings < MOST_REOPENINGS) return attempt(reopenings + 1);
        throw new Problem('drawing.closed', {
          what: l10n.t('The Diagram Preview was closed while it was drawing.'),
          next: l10n.t('Try again, and leave its tab open. It need not be in front.'),
        });
      }
    };
    return this.#queue.add(() => attempt(0));
  }

  /** Takes whatever a page sends. What is not in the protocol, or answers no open request, is dropped. */
  async receive(data: unknown): Promise<void> {
    const message = FromPage.safeParse(data).data;
    if (!message) return;
    if (message.kind === 'clicked') this.surface.onClick(message.button);
    else if (message.kind !== 'ready') {
      if (message.job !== this.#pending?.request.job) return;
      if (message.kind === 'drawn') this.#shown = this.#pending.request;
      this.#pending.resolve(message);
    } else {
      // A page also starts afresh when its tab is moved to another window, and then gets its picture back.
      const setup = await this.surface.setup();
      if (message.page !== this.#page) return;
      for (const part of setup) this.surface.post(part);
      this.#isReady = true;
      const request = this.#pending?.request ?? this.#shown;
      if (request) this.surface.post(request);
    }
  }

  /** Opens the panel with nothing to draw. */
  async open(): Promise<void> {
    if (!this.#page) await this.#load('canvas');
  }

  closed(): void {
    this.#page = undefined;
    this.#pending?.reject(new PanelClosed());
  }

  #load(page: PageName): Promise<void> {
    [this.#page, this.#isReady, this.#shown] = [page, false, undefined];
    return this.surface.load(page);
  }

  #send(drawing: Drawable, signal: AbortSignal | undefined): Promise<Reply> {
    const request = { kind: 'draw', job: ++this.#jobs, drawing } as const;
    const cancel = () => this.#pending?.reject(signal?.reason);
    const timer = setTimeout(() => {
      this.#pending?.reject(drawingTimedOut());
      // The page may be stuck, so the next picture gets a new one.
      this.#page = undefined;
      this.surface.close();
    }, DRAWING_TIMEOUT_MS);
    signal?.addEventListener('abort', cancel);
    return new Promise<Reply>((resolve, reject) => {
      this.#pending = { request, resolve, reject };
      if (this.#page !== pageFor(drawing)) this.#load(pageFor(drawing)).catch(reject);
      else if (this.#isReady) this.surface.post(request);
    }).finally(() => {
      this.#pending = undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    });
  }
}
