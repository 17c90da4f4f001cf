import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { DiagramFile, type Diagram } from '../../src/diagram/description';
import { ICONS, TONES } from '../../src/diagram/names';
import type { Measure } from '../../src/diagram/text';

const FOLDER = fileURLToPath(new URL('../fixtures/diagrams', import.meta.url));

/** The 24 model-written diagrams, each with first-guess coordinates. */
export const corpus = readdirSync(FOLDER).map((file) => ({
  name: path.parse(file).name,
  diagram: DiagramFile.parse(JSON.parse(readFileSync(path.join(FOLDER, file), 'utf8'))),
}));

/** What an author who knew of automatic layout would write: the literal line by its ends, the drawn box by its members. */
export function withoutCoordinates(diagram: Diagram): Diagram {
  const idsIn = (x: number, y: number, w: number, h: number) =>
    diagram.nodes
      .filter((node) => node.x! >= x && node.x! <= x + w && node.y! >= y && node.y! <= y + h)
      .map(({ id }) => id!);
  const idAt = ([x, y]: number[]) => idsIn(x - 170, y - 90, 170, 90)[0];
  const unsided = (end?: string) => end?.replace(/:(top|right|bottom|left)$/, '');
  return {
    ...diagram,
    nodes: diagram.nodes.map((node) => ({ ...node, x: undefined, y: undefined })),
    groups: diagram.groups?.map(({ x, y, w, h, ...group }) => ({
      ...group,
      members: group.members ?? idsIn(x!, y!, w!, h!),
    })),
    edges: diagram.edges?.map(({ from, to, points, label, plane }) => ({
      ...{ label, plane },
      from: unsided(from) ?? idAt(points![0]),
      to: unsided(to) ?? idAt(points!.at(-1)!),
    })),
  };
}

const TITLES =
  'API Gateway|주문 서비스|Redis|결제|MySQL|Kafka Consumer Group|인증 서버|UserDetailsServiceImpl|S3|알림 발송 워커|Nginx|검색 색인 배치 작업'.split(
    '|',
  );
const LABELS = '조회|HTTPS|이벤트 발행|POST /api/v1/orders|실패하면 3회 재시도|gRPC|① 토큰 검증|findByEmail'.split('|');

/** A graph of 2 to `most` nodes with cycles, loops, parallel edges, labels and nested groups. One seed, one graph. */
export function randomDiagram(seed: number, most = 20): Diagram {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (count: number) => Math.floor(next() * count);
  const pick = <Item>(items: readonly Item[], chance = 1) => (next() < chance ? items[below(items.length)] : undefined);
  const ids = Array.from({ length: 2 + below(most - 1) }, (_, index) => `n${index}`);
  const nodes = ids.map((id) => ({
    id,
    title: pick(TITLES)!,
    sub: pick(TITLES, 0.3),
    icon: pick(ICONS, 0.8),
    tag: pick([':8080', 'v2', '신규'], 0.1),
  }));
  const labelled = next();
  const edge = (from: string, to: string) => ({
    from,
    to,
    label: pick(LABELS, labelled),
    plane: pick(['r', 'e', 'd', 'm']),
  });
  const edges = [
    ...ids.slice(1).flatMap((id, index) => (next() < 0.9 ? [edge(ids[below(index + 1)], id)] : [])),
    ...Array.from({ length: below(ids.length + 1) }, () => edge(pick(ids)!, pick(ids)!)),
  ];
  const shuffled = ids
    .map((id) => ({ id, order: next() }))
    .sort((a, b) => a.order - b.order)
    .map(({ id }) => id);
  const groups = Array.from({ length: below(4) }, () => shuffled.splice(0, 1 + below(5)))
    .filter((members) => members.length > 0)
    .flatMap((members) => (members.length > 2 && next() < 0.3 ? [members, members.slice(0, 2)] : [members]))
    .map((members) => ({ name: pick(TITLES)!, tone: pick(TONES), members }));
  return { title: `Graph ${seed}`, nodes, edges, groups };
}

/** Near Pretendard's widths, for tests that run without a browser. */
export const roughMeasure: Measure = (text, { px }) =>
  Array.from(text).reduce((width, letter) => width + px * (letter === ' ' ? 0.25 : letter > '\u2000' ? 0.87 : 0.56), 0);
