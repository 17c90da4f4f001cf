import { randomUUID } from 'node:crypto';
import type { FakeVelog } from '../../fake-velog';

const PLACEHOLDER = /(<(?:id|time|token|issued):[^>]+>|<random>|<database error>)/;
const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000 };
const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`;

const expandRepeats = (text: string) =>
  text.replace(/<repeat:(.+?):(\d+)>/g, (_all, character, count) => character.repeat(Number(count)));

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function mapChildren(value: object, change: (child: unknown, key: string) => unknown) {
  if (Array.isArray(value)) return value.map((child, index) => change(child, String(index)));
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, change(child, key)]));
}

/** The values that the placeholders of one recording stand for. */
export class Placeholders {
  readonly #values = new Map<string, string>();

  constructor(private readonly velog: FakeVelog) {}

  /** Makes recorded input ready to send. */
  fill<Value>(recorded: Value): Value {
    if (isObject(recorded)) return mapChildren(recorded, (child) => this.fill(child)) as Value;
    if (typeof recorded !== 'string') return recorded;
    return expandRepeats(recorded).replace(new RegExp(PLACEHOLDER, 'g'), (name) => this.#valueOf(name)) as Value;
  }

  /** Puts the recorded text wherever the actual one matches it, so that only true differences remain. */
  abstract(actual: unknown, recorded: unknown): unknown {
    if (isObject(actual) && isObject(recorded)) {
      return mapChildren(actual, (child, key) => this.abstract(child, recorded[key]));
    }
    const isMatch = typeof actual === 'string' && typeof recorded === 'string' && this.#matches(actual, recorded);
    return isMatch ? recorded : actual;
  }

  /** Writes a Set-Cookie header as the recordings do, and remembers its token. */
  abstractCookie(header: string, sent: Record<string, string>): string {
    return header.replace(/^(\w+)=([^;]+)/, (_all, name, token) => {
      this.#values.set(`<issued:${name}>`, token);
      return `${name}=${token === sent[name] ? '<same token>' : '<new token>'}`;
    });
  }

  #valueOf(name: string): string {
    const value = this.#values.get(name) ?? this.#invent(name);
    this.#values.set(name, value);
    return value;
  }

  #invent(name: string): string {
    if (/^<id:\D/.test(name)) return randomUUID();
    const [, username, kind, amount, unit] = /^<token:(\w+):(\w+):(-?\d+)([mhd])>$/.exec(name) ?? [];
    if (!username) throw new Error(`${name} is used before the server has sent it.`);
    return this.velog.token(username, kind as 'access', Number(amount) * UNIT_MS[unit as 'm']);
  }

  #matches(actual: string, recorded: string): boolean {
    // Splitting on a capturing group leaves the placeholders at the odd positions.
    const parts = expandRepeats(recorded).split(PLACEHOLDER);
    const names = parts.filter((_part, index) => index % 2 === 1);
    const pattern = parts.map((part, index) => (index % 2 ? `(${shapeOf(part)})` : part.replace(/\W/g, '\\$&')));
    const found = new RegExp(`^${pattern.join('')}$`).exec(actual);
    return found !== null && names.every((name, index) => this.#bind(name, found[index + 1]!));
  }

  /** Equal numbers mean equal values, and different numbers different ones. */
  #bind(name: string, value: string): boolean {
    if (!name.includes(':')) return true;
    const isFromServer = /:\d+>$/.test(name);
    if (isFromServer && !this.#values.has(name) && ![...this.#values.values()].includes(value)) {
      this.#values.set(name, value);
    }
    return this.#values.get(name) === value;
  }
}

function shapeOf(name: string): string {
  if (name === '<random>') return '[a-z0-9]{8}';
  // Narrow, so that a crash in the fake cannot pass for a database error.
  if (name === '<database error>') return 'DatabaseError|The database refused .+';
  return name.startsWith('<time:') ? TIME : UUID;
}
