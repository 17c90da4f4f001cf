import { createHash } from 'node:crypto';

/** Made at run time, so that no scanner finds a key in this repository. */
const noise = (length: number) => createHash('sha512').update('x').digest('base64').replace(/\W/g, '').slice(0, length);

export const GITHUB_TOKEN = ['ghp', noise(36)].join('_');
export const AWS_KEY_ID = `AKIA${noise(16).toUpperCase()}`;
export const AWS_SECRET = noise(40);
export const GOOGLE_KEY = `AIza${noise(35)}`;
export const DATABASE_PASSWORD = noise(14);

/** Kinds that only releases of secretlint later than ours know. */
export const NEWER_KEYS = [
  ...['sk_live', 'sk_test', 'rk_live', 'rk_test'].map((prefix) => ['Stripe', `${prefix}_${noise(24)}`]),
  ...['cfk', 'cfut', 'cfat'].map((prefix) => ['Cloudflare', `${prefix}_${noise(40)}1a2b3c4d`]),
  ['Tailscale', ['tskey', 'auth', noise(12), noise(32)].join('-')],
  ['GitHub', ['ghs', '123456', [noise(36), noise(80), noise(60)].join('.')].join('_')],
];
const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** The same for the same seed. */
export const madeUpBytes = (seed: string, size: number) =>
  createHash('shake256', { outputLength: size }).update(seed).digest();

export const madeUp = (seed: string, length: number, signs = ALPHANUMERIC) =>
  Array.from(madeUpBytes(seed, length), (byte) => signs[byte % signs.length]).join('');
