import type { Finding } from '../../src/diagram/findings';

export interface DiagramFinding {
  /** Users see no code for these, so this is its heading. */
  title: string;
  /** What the message leaves out. */
  means?: string;
  /** A description without its `title`, or Mermaid source. It is drawn, and the page shows the real message. */
  example: string;
  isMermaid?: boolean;
}

const items = (key: string, ...entries: string[]) =>
  `${key}:\n${entries.map((entry) => `  - { ${entry} }`).join('\n')}`;
const nodes = (...entries: string[]) => items('nodes', ...entries);
const edges = (...entries: string[]) => items('edges', ...entries);
const groups = (...entries: string[]) => items('groups', ...entries);
const diagram = (...parts: string[]) => parts.join('\n');
const exact = (...parts: string[]) => diagram('layout: exact', ...parts);

const [API, DB] = ['id: api, title: API', 'id: db, title: DB'];
const PLACED_API = `${API}, x: 0, y: 0, w: 100, h: 50`;
const PLACED_DB = `${DB}, x: 300, y: 0, w: 100, h: 50`;

export const DIAGRAM_FINDINGS: Record<Finding['kind'], DiagramFinding> = {
  'unknown-node': {
    title: 'An arrow or a group names no card',
    means: 'An arrow that has `points` can do without its ends.',
    example: diagram(nodes(API, DB), edges('from: api, to: mysql')),
  },
  'missing-end': { title: 'An arrow lacks an end', example: diagram(nodes(API), edges('from: api')) },
  'duplicate-id': { title: 'Two cards have one id', example: nodes(API, 'id: api, title: Gateway') },
  unplaced: { title: 'A card has no coordinates', example: exact(nodes(PLACED_API, DB)) },
  'loose-points': {
    title: 'An arrow has points, but the cards have no coordinates',
    example: diagram(nodes(API), edges('points: [[0, 0], [100, 0]]')),
  },
  over: {
    title: 'Text does not fit its card',
    example: exact(nodes(`${API}, sub: Spring Boot, x: 0, y: 0, w: 120, h: 36`)),
  },
  compressed: {
    title: 'A word is cut in two',
    example: exact(nodes('id: auth, title: Authentication, x: 0, y: 0, w: 90')),
  },
  badge: {
    title: 'A tag does not fit its card',
    example: exact(nodes(`${API}, tag: deprecated since v2, x: 0, y: 0, w: 80`)),
  },
  collide: { title: 'Cards overlap', example: exact(nodes(PLACED_API, `${DB}, x: 50, y: 0`)) },
  'group-intruder': {
    title: 'A group takes in a card that is not its member',
    example: exact(nodes(PLACED_API, `${DB}, x: 105, y: 0`), groups('name: Server, members: [api]')),
  },
  'group-title': {
    title: "A group's title is covered",
    example: exact(
      nodes(PLACED_API),
      groups('name: Server, x: -20, y: -30, w: 140, h: 100'),
      edges('points: [[-50, -30], [150, -30]]', 'points: [[-50, 70], [150, 70]]'),
    ),
  },
  cross: {
    title: 'An arrow runs through a card',
    means: 'It may go up to 3 px into a card.',
    example: exact(nodes(PLACED_API), edges('points: [[-100, 25], [200, 25]]')),
  },
  'own-card': {
    title: 'An arrow runs through its own card',
    example: exact(nodes(PLACED_API, PLACED_DB), edges('from: api, to: db, points: [[20, 25], [300, 25]]')),
  },
  overlap: {
    title: 'Two arrows run on top of each other',
    means: 'This is reported when they stay within 3 px of each other for over 20 px.',
    example: exact(nodes(PLACED_API), edges('points: [[100, 25], [300, 25]]', 'points: [[100, 27], [300, 27]]')),
  },
  diagonal: {
    title: 'An arrow is slanted',
    example: exact(nodes(PLACED_API), edges('points: [[100, 25], [300, 90]]')),
  },
  label: {
    title: 'A label touches a card or another label',
    example: exact(nodes(PLACED_API, PLACED_DB), edges('from: api, to: db, label: SELECT, label_at: [90, 25]')),
  },
  'label-on-line': {
    title: 'A label lies on another arrow',
    example: exact(
      nodes(PLACED_API, PLACED_DB),
      edges('from: api, to: db, label: SELECT, label_at: [200, 105]', 'points: [[100, 100], [300, 100]]'),
    ),
  },
  blank: { title: 'A Mermaid diagram has nothing in it', example: 'flowchart LR', isMermaid: true },
  undrawable: {
    title: 'A character has no font',
    means: 'This happens only on the command line, which draws with the fonts that it brings.',
    example: nodes('title: ก'),
  },

  'unknown-icon': { title: 'An icon is unknown', example: nodes(`${DB}, icon: databse`) },
  'unknown-plane': {
    title: 'A plane is unknown',
    example: diagram(nodes(API, DB), edges('from: api, to: db, plane: sql')),
  },
  'empty-group': { title: 'A group is empty', example: diagram(nodes(API), groups('name: Storage')) },
  'hints-ignored': {
    title: 'Sides and points were not used',
    example: diagram(nodes(API, DB), edges('from: api:top, to: db')),
  },
  'relaid-partial': { title: 'Only some cards have coordinates', example: nodes(`${API}, x: 0, y: 0`, DB) },
  'relaid-unclean': {
    title: "The coordinates put parts in each other's way",
    example: diagram(
      nodes(`${API}, x: 0, y: 0`, 'id: web, title: Web, x: 1, y: 0', `${DB}, x: 2, y: 0`),
      groups('name: Server, members: [api, db]'),
    ),
  },
  'relaid-small': {
    title: 'The coordinates make the picture too wide',
    example: nodes(
      ...['AuthenticationFilter', 'AuthenticationManager', 'AuthenticationProvider', 'UserDetailsService']
        .concat('UserDetailsRepository', 'SecurityContextHolder', 'AuthorizationManager')
        .map((title, x) => `title: ${title}, x: ${x}, y: 0`),
    ),
  },
};

/** Warnings that have no kind. Each example gets just that one. */
export const OTHER_DIAGRAM_WARNINGS: DiagramFinding[] = [
  {
    title: 'The text is too small to read',
    means: "Velog scales a wide picture down to its column. In a `velog-diagram`, the size of a card's title counts.",
    example: exact(nodes(PLACED_API, `${DB}, x: 1500, y: 0`)),
  },
  { title: 'A Mermaid label has HTML', example: 'flowchart LR\n  A["<table>Orders</table>"]', isMermaid: true },
  { title: 'A Mermaid label has math', example: 'flowchart LR\n  A["$$x^2$$"]', isMermaid: true },
  {
    title: 'A Mermaid diagram has an icon',
    example: 'flowchart LR\n  A@{ icon: "fa:user", label: "User" }',
    isMermaid: true,
  },
];
