import * as l10n from '@vscode/l10n';
import type { Count } from '../../blog';
import { cutToWidth } from './table';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const EVERY_MS = { terminal: 100, log: 1_000 };

interface Measured extends Count {
  /** When the first count came, and what it was. */
  since: number;
  doneThen: number;
}

/** What is going on: one line that is redrawn on a terminal, and elsewhere a plain line a second while it changes. */
export class Progress {
  #item: { name: string; count: Measured } | undefined;
  #step: { text: string; count: Measured | undefined } | undefined;
  #timer: NodeJS.Timeout | undefined;
  #shown = '';
  #frame = 0;
  readonly #isTerminal: boolean;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly printable: (text: string) => string,
  ) {
    this.#isTerminal = stream.isTTY && process.env.TERM !== 'dumb';
  }

  /** The next of several files. */
  begin(name: string, count: Count): void {
    this.#item = { name, count: measured(count, this.#item?.count) };
    this.report('');
  }

  report(text: string, count?: Count): void {
    this.#step = { text, count: count ? measured(count, this.#step?.count) : text ? this.#step?.count : undefined };
    this.#timer ??= setInterval(() => this.#draw(), EVERY_MS[this.#isTerminal ? 'terminal' : 'log']).unref();
  }

  /** The time that a person takes says nothing of the time that is left. */
  async during<Result>(prompt: () => Promise<Result>): Promise<Result> {
    const start = Date.now();
    this.stop();
    try {
      return await prompt();
    } finally {
      for (const count of [this.#item?.count, this.#step?.count]) if (count) count.since += Date.now() - start;
    }
  }

  /** Until the next report. */
  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.erase();
  }

  erase(): void {
    if (!this.#isTerminal || this.#shown === '') return;
    this.stream.cursorTo(0);
    this.stream.clearLine(0);
    this.#shown = '';
  }

  #draw(): void {
    const [item, step] = [this.#item, this.#step];
    const place = item && `[${item.count.done + 1}/${item.count.total}] ${item.name}`;
    const text = this.printable([place, step?.text].filter(Boolean).join(': ')).replace(/\s+/g, ' ');
    if (!this.#isTerminal) {
      if (text && text !== this.#shown) this.stream.write(`${(this.#shown = text)}\n`);
      return;
    }
    const left = timeLeft(item?.count ?? step?.count);
    const line = `${FRAMES.charAt(this.#frame++ % FRAMES.length)} ${left ? `(${left}) ` : ''}${text}`;
    this.erase();
    // A line that wraps could not be erased.
    this.stream.write((this.#shown = cutToWidth(line, (this.stream.columns || 80) - 1)));
  }
}

const measured = (count: Count, before: Measured | undefined): Measured =>
  before && count.done >= before.done ? { ...before, ...count } : { ...count, since: Date.now(), doneThen: count.done };

function timeLeft(count: Measured | undefined): string | undefined {
  if (!count || count.done === count.doneThen || count.done >= count.total) return undefined;
  const seconds = ((Date.now() - count.since) / 1000 / (count.done - count.doneThen)) * (count.total - count.done);
  return seconds < 90
    ? l10n.t('about {0} s left', Math.ceil(seconds))
    : l10n.t('about {0} min left', Math.round(seconds / 60));
}
