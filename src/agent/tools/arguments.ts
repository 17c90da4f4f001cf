import * as z from 'zod';
import { parseDate } from '../../blog';
import { isUuid, postNamed } from '../../velog/addresses';

export const username = z.string().max(300).optional().describe('Default: the signed-in account.');
export const limit = z.int().min(1).max(50).default(20);
export const offset = z.int().min(0).max(10_000_000).default(0);
export const filePath = z.string().min(1).max(4096).describe('Absolute, or relative to the workspace.');

export const since = z
  .string()
  .transform((text, context) => {
    const time = parseDate(text);
    if (time === undefined) context.addIssue('It is not a date such as 2026-01-31');
    return time ?? z.NEVER;
  })
  .optional()
  .describe('A date.');

/** Velog answers an id that is no UUID with a server error. */
export const cursor = z
  .string()
  .refine((text) => text === '' || isUuid(text), 'It is not a next_cursor from an earlier result')
  .transform((text) => text || undefined)
  .optional()
  .describe("The previous page's next_cursor.");

export const postName = z
  .string()
  .transform((text, context) => {
    const name = postNamed(text);
    if (!name) context.addIssue("It is neither a post's id nor its velog.io URL (get_post takes a slug as url_slug)");
    return name ?? z.NEVER;
  })
  .describe("The post's id or URL.");
