import { createHash } from 'node:crypto';

export const sha256 = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex');

/** Short enough for front matter. It tells versions apart; it is no signature. */
export const digestOf = (value: unknown) => sha256(JSON.stringify(value)).slice(0, 16);
