import * as z from 'zod/mini';
import type { Cover, Diagram } from './description';
import { PART_TYPES, PROBLEMS, WARNINGS } from './findings';
import { MAX_FINDINGS, MAX_PARTS } from './limits';
import type { Theme } from './names';

export type Drawing =
  | { kind: 'diagram'; diagram: Diagram }
  | { kind: 'cover'; cover: Cover }
  /** `part` asks for one of the pictures of a long sequence diagram, from 0. Without it the picture is only to look at. */
  | { kind: 'mermaid'; source: string; theme?: Theme; part?: number };

/** A writer's SVG file, cleaned, with the size in pixels at which it is painted. */
export interface SvgDrawing {
  kind: 'svg';
  markup: string;
  width: number;
  height: number;
  /** The least width of the finished picture. */
  frameWidth: number;
}

export type Drawable = Drawing | SvgDrawing;

/** Mermaid and SVG files have pages of their own, since each needs a wider policy. */
export type PageName = 'canvas' | 'mermaid' | 'svg';
export const pageFor = ({ kind }: Drawable): PageName => (kind === 'mermaid' || kind === 'svg' ? kind : 'canvas');

export type Words = Record<'zoomIn' | 'zoomOut' | 'fit' | 'column' | 'darkPage' | 'save' | 'upload', string>;

/** What the panel says around the picture. */
export interface Status {
  caption: string;
  /** `stale` is the last good picture of a text that is now broken. */
  picture: 'current' | 'stale' | 'none';
  canExport: boolean;
  notes: { level: 'problem' | 'warning'; text: string }[];
}

export interface DrawRequest {
  kind: 'draw';
  job: number;
  drawing: Drawable;
}

export type ToPage =
  | { kind: 'setup'; fonts: { regular: Uint8Array; bold: Uint8Array }; words?: Words }
  | DrawRequest
  | { kind: 'status'; status: Status };

const text = z.string().check(z.maxLength(2_000));
const list = <Item extends z.ZodMiniType>(item: Item, most: number) => z.array(item).check(z.maxLength(most));
const Box = z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() });

const Drawn = z.object({
  kind: z.literal('drawn'),
  job: z.int(),
  pngBase64: z.string().check(z.maxLength(40_000_000)),
  /** In CSS pixels. */
  width: z.number(),
  height: z.number(),
  /** How many pictures the drawing becomes, if more than one. */
  parts: z.optional(z.int().check(z.maximum(MAX_PARTS))),
  /** The smallest text. */
  textPx: z.number(),
  findings: list(
    z.object({
      kind: z.enum([...PROBLEMS, ...WARNINGS]),
      parts: list(z.object({ type: z.enum(PART_TYPES), index: z.int() }), 120),
      name: z.optional(text),
    }),
    MAX_FINDINGS,
  ),
  /** Mermaid's own warnings, and what the command line cannot draw of an SVG file. */
  remarks: z.optional(list(z.object({ code: text, text, line: z.optional(z.int()) }), MAX_FINDINGS)),
  layout: z.optional(
    z.object({
      width: z.number(),
      height: z.number(),
      font_px: z.number(),
      nodes: list(z.object({ id: text, box: Box }), 60),
      groups: list(z.object({ name: text, box: Box }), 12),
      edges: list(
        z.object({ points: list(z.tuple([z.number(), z.number()]), 1_000), label_box: z.optional(Box) }),
        120,
      ),
    }),
  ),
});
export type Drawn = z.infer<typeof Drawn>;

export const FromPage = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready'), page: z.enum(['canvas', 'mermaid', 'svg']) }),
  Drawn,
  z.object({ kind: z.literal('too-large'), job: z.int(), width: z.number(), height: z.number() }),
  z.object({ kind: z.literal('failed'), job: z.int(), reason: text, line: z.optional(z.int()) }),
  z.object({ kind: z.literal('clicked'), button: z.enum(['save', 'upload']) }),
]);
export type FromPage = z.infer<typeof FromPage>;
export type Reply = Extract<FromPage, { job: number }>;
