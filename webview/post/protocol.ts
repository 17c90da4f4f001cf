import * as z from 'zod/mini';
import type { PageName, ToPage as ToFrame } from '../../src/diagram/protocol';

/** How the address of a local picture starts on the page. It is never loaded. */
export const STAND_IN = 'https://local.invalid/';

/** A post as a save would send it. An empty text is a field that it does not have. */
export interface Page {
  body: string;
  /** The line of the file that each line of the body came from. */
  lines: number[];
  standIns: string[];
  title: string;
  author: string;
  tags: string[];
  series: string;
  description: string;
  thumbnail: string;
  /** Why the file may not look as it should. */
  notice: string;
}

export interface LocalPicture {
  address: string;
  bytes?: Uint8Array;
  hash?: string;
  problem?: string;
  /** It waits for a click. */
  isHeld: boolean;
}

export type Words = Record<
  | ('contents' | 'card' | 'phone' | 'dark' | 'noHeadings' | 'cardNote')
  | ('loading' | 'elsewhere' | 'load' | 'loadAll' | 'show' | 'broken' | 'embed' | 'emptyFrame' | 'tooSlow' | 'failed'),
  string
>;

/** Lines count from 1, and may have a fraction. */
export interface EditorLines {
  top: number;
  /** Where the person is typing. */
  typed?: number;
}

export type ToPreview =
  | { kind: 'setup'; words: Words }
  /** Addresses on other hosts that the person has asked for. */
  | { kind: 'allowed'; addresses: string[] }
  /** `editor` counts in this text's lines, and so waits until it is shown. */
  | { kind: 'page'; page: Page; editor?: EditorLines }
  | { kind: 'picture'; picture: LocalPicture }
  | ({ kind: 'scroll' } & EditorLines)
  /** Diagrams are drawn by their usual pages, in hidden frames. With no `html` the frame is removed. */
  | { kind: 'frame'; name: PageName; html?: string }
  | { kind: 'to-frame'; name: PageName; message: ToFrame };

export const FromPreview = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready') }),
  z.object({ kind: z.literal('scrolled'), line: z.number() }),
  z.object({ kind: z.literal('edit'), line: z.number() }),
  z.object({ kind: z.literal('allow'), addresses: z.array(z.string()).check(z.maxLength(10_000)) }),
  z.object({ kind: z.literal('from-frame'), name: z.enum(['canvas', 'mermaid', 'svg']), message: z.unknown() }),
]);
export type FromPreview = z.infer<typeof FromPreview>;
