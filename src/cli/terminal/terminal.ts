import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import { maskKnownSecrets, maskTokens } from '../../velog/token';
import { shownPath } from '../paths';
import { annotation, type Place } from './annotation';
import { Progress } from './progress';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Text = string | { style: Style; text: string };

export const styled = (style: Style, text: string): Text => ({ style, text });

const UNSAFE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Text from Velog or a file must not move the cursor, set the clipboard, or reorder what a person reads. */
export const printable = (text: string) => stripVTControlCharacters(text).replace(UNSAFE, '');

const colorsFor = (stream: NodeJS.WriteStream) => picocolors.createColors(stream.isTTY ? stream.hasColors() : false);

/** The only way to the screen. Results go to stdout, and all else to stderr. */
export class Terminal {
  readonly out = colorsFor(process.stdout);
  readonly #err = colorsFor(process.stderr);
  /** A person can be asked. */
  readonly isInteractive = process.stdin.isTTY && process.stderr.isTTY;
  readonly progress = new Progress(process.stderr, (text) => maskTokens(printable(text)));

  constructor(readonly isJson: boolean) {
    // A reader such as `head` may leave at any time, which must not end a save halfway.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  }

  /** A line of the result. A sample token in the writer's own text stays as it is. */
  print(...parts: Text[]): void {
    if (!this.isJson) this.#write(process.stdout, lineOf(parts, this.out, maskKnownSecrets));
  }

  printJson(value: object): void {
    if (!this.isJson) return;
    const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const masked = (key: string, text: unknown) =>
      typeof text === 'string' ? (key === 'message' ? maskTokens : maskKnownSecrets)(text) : text;
    this.#write(process.stdout, `${JSON.stringify(value, masked, 2).replace(UNSAFE, escaped)}\n`);
  }

  say(...parts: Text[]): void {
    this.#write(process.stderr, lineOf(parts, this.#err, maskTokens));
  }

  warn(text: string, file?: string): void {
    this.say(styled('yellow', '! '), file === undefined ? '' : `${shownPath(file)}: `, text);
    this.annotate('warning', text, { file });
  }

  /** Marks a line of a pull request, in GitHub Actions. Its runner reads both streams. */
  annotate(level: Parameters<typeof annotation>[0], message: string, place: Place): void {
    if (process.env.GITHUB_ACTIONS !== 'true') return;
    const line = maskTokens(printable(annotation(level, message, place)));
    this.#write(this.isJson ? process.stderr : process.stdout, `${line}\n`);
  }

  #write(stream: NodeJS.WriteStream, text: string): void {
    this.progress.erase();
    stream.write(text);
  }
}

function lineOf(parts: readonly Text[], colors: ReturnType<typeof colorsFor>, mask: (text: string) => string) {
  const plain = (text: string) => mask(printable(text));
  return `${parts.map((part) => (typeof part === 'string' ? plain(part) : colors[part.style](plain(part.text)))).join('')}\n`;
}
