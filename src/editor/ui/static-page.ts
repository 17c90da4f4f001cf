import { randomUUID } from 'node:crypto';
import { escapeUTF8 as escaped } from 'entities';

/** A page with no script, which can load nothing. */
export function staticPage(language: string, style: string, body: string): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html><html lang="${escaped(language)}"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'">
    <style nonce="${nonce}">${style}</style></head><body>${body}</body></html>`;
}
