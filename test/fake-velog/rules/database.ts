// What PostgreSQL does to the values that Velog hands it unchecked.
import { DatabaseError } from '../errors';

export function uuid(id: string): string {
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) throw new DatabaseError('malformed UUID');
  return id.toLowerCase();
}

export function text(value: string, maxCharacters = Infinity): string {
  if (value.includes('\0') || /\p{Surrogate}/u.test(value)) throw new DatabaseError('invalid character');
  if (value.length > maxCharacters && Array.from(value).length > maxCharacters) {
    throw new DatabaseError('value too long');
  }
  return value;
}

export const collate = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** A jsonb column gives keys back shortest first, whatever order they came in. */
export function jsonb(value: unknown): unknown {
  if (typeof value === 'string') return text(value);
  if (Array.isArray(value)) return value.map(jsonb);
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).sort(
    ([a], [b]) => Buffer.byteLength(a) - Buffer.byteLength(b) || collate(a, b),
  );
  return Object.fromEntries(entries.map(([key, inner]) => [text(key), jsonb(inner)]));
}
