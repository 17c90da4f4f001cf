import { expect, test } from 'vitest';
import { DiagramFile } from '../../../src/diagram/description';
import { emblemNamed, iconNames, nearestIcons } from '../../../src/diagram/icon-names';
import { LOGOS } from '../../../src/diagram/logos/sources';
import { ICON_ALIASES, ICON_TONES, ICONS, type Icon } from '../../../src/diagram/names';
import { diagramScene } from '../../../src/diagram/scene/diagram';
import { paletteOf } from '../../../src/diagram/scene/palette';
import { iconSlotIn } from '../../../src/editor/diagram/icon-slot';
import { roughMeasure } from '../../support/diagrams';

const sceneOf = (icon: string) =>
  diagramScene(DiagramFile.parse({ title: 'T', nodes: [{ title: 'A', icon }] }), roughMeasure);
const emblemsIn = (icon: string) => sceneOf(icon).shapes.filter(({ kind }) => kind === 'icon' || kind === 'logo');

test('every plain name and alias draws its plain icon in its tone, even where a logo has that name', () => {
  for (const [name, icon] of [...ICONS.map((icon) => [icon, icon]), ...Object.entries(ICON_ALIASES)]) {
    const colour = paletteOf().shades(ICON_TONES[icon as Icon]).line;
    expect(emblemsIn(name.toUpperCase()), name).toMatchObject([{ kind: 'icon', icon, colour, box: { w: 18 } }]);
  }
});

test('logo: gives every logo, and completion offers it', () => {
  expect(LOGOS.length).toBeGreaterThanOrEqual(200);
  for (const logo of LOGOS) expect(emblemsIn(`logo:${logo}`)).toMatchObject([{ kind: 'logo', logo }]);
  expect(iconNames()).toEqual(expect.arrayContaining([...ICONS, ...LOGOS.map((logo) => `logo:${logo}`)]));
  expect(iconNames().filter((name) => !emblemNamed(name))).toEqual([]);
});

test.for(
  Object.entries({
    ...{ 'Node.js': 'nodejs', node: 'nodejs', 'spring-boot': 'springboot', ' Spring Boot ': 'springboot' },
    ...{ 'logo:k8s': 'kubernetes', 'Logo: Postgres': 'postgresql', 'C++': 'cpp', 'C#': 'csharp', C: 'c' },
    ...{ 'Vue.js': 'vue', 'Next.js': 'nextjs', GitHub_Actions: 'githubactions', 'Apache Kafka': 'kafka' },
    ...{ EC2: 'aws-ec2', 'Amazon S3': 'aws-s3', 'Amazon SNS': 'aws-sns', 'logo:lambda': 'aws-lambda', 카카오: 'kakao' },
  }),
)('%j is the logo %s', ([name, logo]) => expect(emblemNamed(name)).toEqual({ logo }));

test.for(['api-gateway', 'sns', 'Google Certificate Manager', 'logo:', 'logo:server', 'constructor', '__proto__', ' '])(
  '%j is unknown, and is a warning with a plain icon',
  (name) => {
    expect(sceneOf(name).findings).toEqual([{ kind: 'unknown-icon', parts: [{ type: 'node', index: 0 }], name }]);
    expect(emblemsIn(name)).toMatchObject([{ kind: 'icon', icon: 'package' }]);
  },
);

test.for(
  Object.entries({
    ...{ databse: 'database', sprnig: 'spring', raect: 'react', 'logo:rediss': 'logo:redis', rediss: 'cache' },
    ...{ 'logo:server': 'server', promethus: 'prometheus', vpc: 'aws-vpc', 'jenkins-agent': 'jenkins' },
  }),
)('%j suggests %s first', ([name, nearest]) => expect(nearestIcons(name)[0]).toBe(nearest));

test('a name that is like none suggests none, and a very long one is cut', () => {
  expect(['zzzzzz', '', 'x'.repeat(100_000)].flatMap(nearestIcons)).toEqual([]);
  expect(sceneOf('x'.repeat(100_000)).findings[0].name).toHaveLength(80);
});

test.for([
  ['    icon:', { typed: '', needsSpace: true }],
  ['  - { id: a, icon: logo:re', { typed: 'logo:re', needsSpace: false }],
  ['{"icon": "aws-', { typed: 'aws-', needsSpace: false }],
  ['    icon_tone: ', undefined],
  ['    favicon: ', undefined],
  ['  - { icon: db, title: ', undefined],
] as const)('what is being typed in %j', ([before, slot]) => expect(iconSlotIn(before)).toEqual(slot));
