import type { Post } from '../store';

const LENGTH = 200;

export function shortDescription({ meta, body, short_description }: Post): string {
  if (short_description) return short_description;
  const written = (meta as { short_description?: unknown } | null)?.short_description;
  if (typeof written === 'string' && written !== '') return written;
  const plain = body
    .replace(/```[^]*?```/g, '')
    .replace(/!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/^(#{1,6}|>|[-*+]) +/gm, '')
    .replace(/\*+|`|~~/g, '');
  return plain.length > LENGTH ? `${plain.slice(0, LENGTH)}...` : plain;
}
