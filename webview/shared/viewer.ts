import { clamp, type Size } from '../../src/diagram/geometry';
import { COLUMN_PX } from '../../src/diagram/limits';
import type { Status, Words } from '../../src/diagram/protocol';
import { adoptStyle, element } from './dom';
import { editor, send } from './host';
import style from './viewer.css';

interface View {
  zoom: number | 'fit' | 'column';
  isDarkPage: boolean;
}

/** No status follows a picture that is drawn again for a page that has started afresh. */
const STATUS_WAIT_MS = 250;

/** The panel around the canvas with the last picture. */
export class Viewer {
  #canvas = element('canvas', '');
  /** Showing a picture takes about as long as drawing it, and would hold up the reply that carries it. */
  #drawn: { canvas: HTMLCanvasElement; size: Size; timer: ReturnType<typeof setTimeout> } | undefined;
  readonly #caption = element('span', 'caption');
  readonly #notes = element('ul', 'notes');
  readonly #stage = element('main', 'stage none', this.#canvas);
  readonly #buttons: Record<keyof Words, HTMLButtonElement>;
  #size: Size = { w: COLUMN_PX, h: 0 };
  #view: View = {
    zoom: 'fit',
    isDarkPage: !document.body.className.includes('light'),
    ...(editor.getState() as Partial<View> | undefined),
  };

  constructor() {
    adoptStyle(style);
    const button = (onclick: () => void, className = '') => Object.assign(element('button', className), { onclick });
    const buttons = (this.#buttons = {
      zoomOut: button(() => this.#zoomBy(0.8), 'sign'),
      zoomIn: button(() => this.#zoomBy(1.25), 'sign'),
      fit: button(() => this.#change({ zoom: 'fit' })),
      column: button(() => this.#change({ zoom: 'column' })),
      darkPage: button(() => this.#change({ isDarkPage: !this.#view.isDarkPage })),
      save: button(() => send({ kind: 'clicked', button: 'save' }), 'action'),
      upload: button(() => send({ kind: 'clicked', button: 'upload' }), 'action'),
    });
    const viewing = element(
      'div',
      'set',
      buttons.zoomOut,
      buttons.zoomIn,
      buttons.fit,
      buttons.column,
      buttons.darkPage,
    );
    const bar = element('header', 'bar', viewing, element('div', 'set', buttons.save, buttons.upload));
    this.#stage.tabIndex = 0;
    this.#canvas.role = 'img';
    this.#notes.ariaLive = 'polite';
    this.#stage.addEventListener('wheel', (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 200));
    });
    document.body.append(bar, this.#stage, element('footer', 'foot', this.#caption, this.#notes));
    this.#change({});
  }

  label(words: Words): void {
    const signs: Partial<Words> = { zoomIn: '+', zoomOut: '−' };
    for (const name of Object.keys(words) as (keyof Words)[]) {
      Object.assign(this.#buttons[name], {
        textContent: signs[name] ?? words[name],
        title: words[name],
        ariaLabel: words[name],
      });
    }
  }

  /** Has a picture painted, in CSS pixels, and returns it as a PNG in base64. It is shown with the next status. */
  draw({ w, h }: Size, density: number, paint: (context: CanvasRenderingContext2D) => void): string {
    const canvas = element('canvas', '');
    Object.assign(canvas, { width: Math.ceil(w * density), height: Math.ceil(h * density), role: 'img' });
    // Drawn without the graphics card, so that it does not vary with the machine.
    const context = canvas.getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('There is no canvas.');
    context.scale(density, density);
    // Only in the page has it the page's language, which chooses the font for a letter that ours lacks.
    this.#stage.append(canvas);
    try {
      paint(context);
    } finally {
      canvas.remove();
    }
    this.#showDrawn();
    this.#drawn = { canvas, size: { w, h }, timer: setTimeout(() => this.#showDrawn(), STATUS_WAIT_MS) };
    // Unlike toBlob, this is not held back while the window is in the background.
    return canvas.toDataURL('image/png').slice('data:image/png;base64,'.length);
  }

  showStatus({ caption, picture, canExport, notes }: Status): void {
    this.#showDrawn();
    this.#caption.textContent = this.#canvas.ariaLabel = caption;
    for (const name of ['stale', 'none']) this.#stage.classList.toggle(name, picture === name);
    this.#buttons.save.disabled = this.#buttons.upload.disabled = !canExport;
    this.#notes.replaceChildren(...notes.map(({ level, text }) => element('li', level, text)));
  }

  #showDrawn(): void {
    if (!this.#drawn) return;
    const { canvas, size, timer } = this.#drawn;
    clearTimeout(timer);
    canvas.ariaLabel = this.#canvas.ariaLabel;
    this.#canvas.replaceWith(canvas);
    // This frees its pixels without waiting for the garbage collector.
    this.#canvas.width = 0;
    [this.#canvas, this.#size, this.#drawn] = [canvas, size, undefined];
    this.#change({});
  }

  #zoomBy(factor: number): void {
    this.#change({ zoom: clamp(((this.#canvas.clientWidth || this.#size.w) / this.#size.w) * factor, 0.1, 4) });
  }

  #change(change: Partial<View>): void {
    const { zoom, isDarkPage } = (this.#view = { ...this.#view, ...change });
    if (Object.keys(change).length > 0) editor.setState(this.#view);
    const { w } = this.#size;
    this.#canvas.style.width = zoom === 'fit' ? `min(100%, ${w}px)` : `${zoom === 'column' ? COLUMN_PX : w * zoom}px`;
    this.#stage.classList.toggle('dark', isDarkPage);
    this.#buttons.fit.ariaPressed = String(zoom === 'fit');
    this.#buttons.column.ariaPressed = String(zoom === 'column');
    this.#buttons.darkPage.ariaPressed = String(isDarkPage);
  }
}
