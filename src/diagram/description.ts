import * as z from 'zod';
import { emblemNamed, nameOfEmblem } from './icon-names';
import { DIRECTIONS, TEMPLATES, THEMES, TONES } from './names';

const text = (most: number) => z.string().max(most);
const words = (most: number) => z.string().trim().min(1).max(most);
const coordinate = z.number().min(-20_000).max(20_000);
const point = z.array(coordinate).length(2);
const planeKey = z.string().regex(/^[A-Za-z0-9_-]{1,16}$/);

export const COLOUR_FIELDS: ReadonlySet<string> = new Set(['color', 'tone', 'icon_tone', 'tag_tone']);
const COLOUR = new RegExp(`^(${TONES.join('|')}|#[0-9a-fA-F]{6})$`);

/** Takes a name in any letter case, and by its other common spellings. */
const spelt = <Schema extends z.ZodType>(schema: Schema, aliases: Record<string, string> = {}) =>
  z.preprocess((value) => {
    if (typeof value !== 'string') return value;
    const name = value.trim().toLowerCase();
    return new Map(Object.entries(aliases)).get(name) ?? name;
  }, schema);

const colour = spelt(z.string().regex(COLOUR, `Use ${TONES.join(', ')} or #rrggbb`), {
  grey: 'gray',
  red: 'rose',
  pink: 'rose',
  orange: 'amber',
  violet: 'purple',
  cyan: 'teal',
});
export const theme = spelt(z.enum(THEMES)).optional().describe('Default: light.');

/** Any text will do: an unknown name is a warning, and the list is too long for a tool's schema. */
export const iconName = z
  .string()
  .overwrite((name) => {
    const emblem = emblemNamed(name);
    return emblem ? nameOfEmblem(emblem) : name;
  })
  .describe(
    'A kind (server, database, cache, queue, user, browser, cloud, lock, …) or a logo (logo:spring, logo:redis, logo:aws-s3, …).',
  );

/** Models write null, and people an empty value, for a field that they leave out. */
const withoutBlanks = (shape: z.ZodRawShape) => (value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(
        Object.entries(value).filter(([name, field]) => !(name in shape) || (field !== null && field !== '')),
      )
    : value;
const fields = <Shape extends z.ZodRawShape>(shape: Shape) => z.preprocess(withoutBlanks(shape), z.strictObject(shape));

const node = fields({
  id: text(64).optional().describe('Default: n0, n1, …'),
  title: words(120),
  sub: text(120).optional(),
  icon: iconName.optional(),
  icon_tone: colour.optional(),
  tag: text(40).optional().describe('A short badge.'),
  tag_tone: colour.optional(),
  x: coordinate.optional().describe('Top-left corner. Best left out, for automatic layout.'),
  y: coordinate.optional(),
  w: z.number().min(60).max(2400).optional(),
  h: z.number().min(36).max(1400).optional(),
});

const group = fields({
  name: words(80),
  sub: text(80).optional(),
  tone: colour.optional(),
  members: z.array(text(64)).max(60).optional().describe("Node ids. To nest, list the inner group's too."),
  x: coordinate.optional(),
  y: coordinate.optional(),
  w: z.number().min(0).max(40_000).optional(),
  h: z.number().min(0).max(40_000).optional(),
});

const edge = fields({
  from: text(80).optional().describe('A node id. With coordinates, "id:top" (right, bottom, left) picks a side.'),
  to: text(80).optional(),
  label: text(120).optional(),
  plane: planeKey.optional().describe('A key of planes. With no planes: r request, e external, d data, m monitoring.'),
  points: z.array(point).max(40).optional().describe('The turns of the line, with coordinates only.'),
  label_at: point.optional(),
  label_anchor: z.enum(['start', 'middle', 'end']).optional(),
});

const plane = fields({
  key: planeKey,
  name: words(40),
  color: colour,
  dash: text(40)
    .regex(/^[\d.\s,]+$/)
    .optional()
    .describe('Such as "6 4".'),
});

export const diagramShape = {
  title: words(200),
  subtitle: text(300).optional(),
  nodes: z.array(node).min(1).max(60),
  edges: z.array(edge).max(120).optional(),
  groups: z.array(group).max(12).optional(),
  planes: z.array(plane).max(6).optional().describe('Kinds of flow, each with a colour and a legend entry.'),
  legend: z.boolean().optional().describe('Default: true.'),
  direction: spelt(z.enum(DIRECTIONS), { tb: 'down', td: 'down', lr: 'right', bt: 'up', rl: 'left' })
    .optional()
    .describe('Default: whichever reads best.'),
  layout: spelt(z.enum(['auto', 'exact']))
    .optional()
    .describe('exact never moves a card.'),
  theme,
  alt: text(300).optional().describe('Default: the title.'),
};

export const coverShape = {
  title: words(200),
  subtitle: text(300).optional(),
  kicker: text(60).optional().describe('A short line above the title, such as the series.'),
  tags: z.array(text(40)).max(6).optional(),
  footer: text(60).optional(),
  tone: colour.optional(),
  template: spelt(z.enum(TEMPLATES)).optional(),
};

/** What a `velog-diagram` fence or a diagram file holds. */
export const DiagramFile = fields({ $schema: z.string().optional(), ...diagramShape });

/** The fields of a diagram, and of the items of each of its lists. */
export const FIELDS = new Map([
  ['', Object.keys(diagramShape)],
  ...Object.entries({ nodes: node, edges: edge, groups: group, planes: plane }).map(
    ([list, item]) => [list, Object.keys(item.out.shape)] as const,
  ),
]);

export type Diagram = z.output<z.ZodObject<typeof diagramShape>>;
export type Cover = z.output<z.ZodObject<typeof coverShape>>;
export type NodeSpec = z.output<typeof node>;
export type GroupSpec = z.output<typeof group>;
export type EdgeSpec = z.output<typeof edge>;
export type PlaneSpec = z.output<typeof plane>;
