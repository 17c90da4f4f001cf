import type { Diagram, EdgeSpec, GroupSpec, NodeSpec, PlaneSpec } from './description';
import { part, type Finding } from './findings';
import { at, SIDES, simplified, type Box, type Point, type Side } from './geometry';

export interface End {
  node: number;
  side?: Side;
}

/** An edge whose names are resolved. One with `points` may lack an end. */
export interface Link {
  index: number;
  spec: EdgeSpec;
  plane: PlaneSpec;
  from?: End;
  to?: End;
  points?: Point[];
}

export type BoundLink = Link & { from: End; to: End };
export const isBound = (link: Link): link is BoundLink => link.from !== undefined && link.to !== undefined;

export const linksBetween = (links: readonly BoundLink[], a: number, b: number) =>
  links.filter(({ from, to }) => (from.node === a && to.node === b) || (from.node === b && to.node === a));

export interface Cluster {
  index: number;
  spec: GroupSpec;
  members: number[];
  /** The author's own box, for a group that lists no members. */
  box?: Box;
}

export interface Graph {
  nodes: NodeSpec[];
  links: Link[];
  /** Outer groups come before those inside them. */
  clusters: Cluster[];
  planes: PlaneSpec[];
  findings: Finding[];
}

export const idOf = ({ id }: NodeSpec, index: number) => id || `n${index}`;

/** Resolves the names in a description. An edge that names nothing is left out, with a finding. */
export function graphOf(diagram: Diagram): Graph {
  const findings: Finding[] = [];
  const ids = new Map<string, number>();
  const key = (id: string) => id.normalize('NFC');
  diagram.nodes.forEach((node, index) => {
    const first = ids.get(key(idOf(node, index)));
    if (first === undefined) ids.set(key(idOf(node, index)), index);
    else
      findings.push({
        kind: 'duplicate-id',
        parts: [part('node', index), part('node', first)],
        name: idOf(node, index),
      });
  });

  /** A node with no id also answers to its title, if no other has that title. */
  const nodeNamed = (name: string) => {
    const titled = diagram.nodes.flatMap(({ id, title }, index) => (!id && key(title) === key(name) ? [index] : []));
    return ids.get(key(name)) ?? (titled.length === 1 ? titled[0] : undefined);
  };
  const endNamed = (name = ''): End | undefined => {
    const whole = nodeNamed(name);
    if (whole !== undefined) return { node: whole };
    const side = SIDES.find((candidate) => name.endsWith(`:${candidate}`));
    const node = side && nodeNamed(name.slice(0, -side.length - 1));
    return node === undefined ? undefined : { node, side };
  };

  const planes = diagram.planes?.length ? diagram.planes : defaultPlanes(diagram);
  const links = (diagram.edges ?? []).flatMap((spec, index): Link[] => {
    const parts = [part('edge', index)];
    const plane = planes.find((candidate) => candidate.key === spec.plane);
    if (!plane && spec.plane !== undefined) findings.push({ kind: 'unknown-plane', parts, name: spec.plane });
    const link = { index, spec, plane: plane ?? at(planes, 0), from: endNamed(spec.from), to: endNamed(spec.to) };
    const points = simplified((spec.points ?? []).map(([x = 0, y = 0]) => [x, y]));
    if (points.length >= (isBound(link) ? 1 : 2)) return [{ ...link, points }];
    for (const end of ['from', 'to'] as const) {
      const name = spec[end];
      if (!link[end])
        findings.push(name ? { kind: 'unknown-node', parts, name } : { kind: 'missing-end', parts, name: end });
    }
    return isBound(link) ? [link] : [];
  });

  const clusters = (diagram.groups ?? []).map((spec, index): Cluster => {
    const members = (spec.members ?? []).flatMap((name) => {
      const member = nodeNamed(name);
      if (member === undefined) findings.push({ kind: 'unknown-node', parts: [part('group', index)], name });
      return member ?? [];
    });
    const { x, y, w, h } = spec;
    const box = members.length === 0 && x !== undefined && y !== undefined && w && h ? { x, y, w, h } : undefined;
    return { index, spec, members: [...new Set(members)], box };
  });
  return { nodes: diagram.nodes, links, clusters: outerFirst(clusters), planes, findings };
}

export const outerFirst = (clusters: readonly Cluster[]) =>
  clusters.toSorted((a, b) => b.members.length - a.members.length || a.index - b.index);

/** Of two groups with the same members, the one that is listed first is the outer. */
export const encloses = (outer: Cluster, inner: Cluster) =>
  (outer.members.length > inner.members.length || outer.index < inner.index) &&
  inner.members.length > 0 &&
  inner.members.every((member) => outer.members.includes(member));

/** Named in the diagram's language and not the editor's, so that a picture is the same on every machine. */
function defaultPlanes(diagram: Diagram): PlaneSpec[] {
  const isKorean = /\p{sc=Hangul}/u.test(JSON.stringify(diagram));
  return [
    { key: 'r', name: isKorean ? '요청' : 'Request', color: 'blue' },
    { key: 'e', name: isKorean ? '외부 호출' : 'External call', color: 'purple' },
    { key: 'd', name: isKorean ? '데이터' : 'Data', color: 'amber' },
    { key: 'm', name: isKorean ? '모니터링' : 'Monitoring', color: 'teal', dash: '5 4' },
  ];
}
