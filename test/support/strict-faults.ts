import type { Diagram } from '../../src/diagram/description';
import type { Drawn } from '../../src/diagram/protocol';

/** A second opinion on a layout file that shares no code with the audit: it walks each line two pixels at a time. */
export function strictFaults(diagram: Diagram, { nodes, edges, groups, width, height }: NonNullable<Drawn['layout']>) {
  const faults = new Set<string>();
  const holds = (box, x: number, y: number, inset = 0) =>
    x > box.x + inset && x < box.x + box.w - inset && y > box.y + inset && y < box.y + box.h - inset;
  const overlap = (a, b) =>
    a.x + 0.1 < b.x + b.w && b.x + 0.1 < a.x + a.w && a.y + 0.1 < b.y + b.h && b.y + 0.1 < a.y + a.h;
  const solids = [...nodes.map(({ box }) => box), ...edges.flatMap(({ label_box }) => label_box ?? [])];
  solids.forEach((box, index) => {
    if (solids.slice(0, index).some((other) => overlap(box, other))) faults.add(`box ${index} overlaps another`);
    if (box.x < 0 || box.y < 0 || box.x + box.w > width || box.y + box.h > height)
      faults.add(`box ${index} is outside`);
  });
  groups.forEach(({ box }, group) => {
    const { members } = diagram.groups![group];
    if (members && nodes.some(({ id, box: card }) => overlap(box, card) !== members.includes(id)))
      faults.add(`group ${group} is wrong`);
  });

  const runs = edges.flatMap(({ points }, edge) =>
    points.slice(1).map((to, step) => ({ edge, from: points[step], to })),
  );
  for (const { edge, from, to } of runs) {
    const [along, across] = Math.abs(from[0] - to[0]) > Math.abs(from[1] - to[1]) ? [0, 1] : [1, 0];
    if (Math.abs(from[across] - to[across]) > 0.6) faults.add(`edge ${edge} is slanted`);
    const [low, high] = [from[along], to[along]].sort((a, b) => a - b);
    for (let place = low; place <= high; place += 2) {
      const [x, y] = along === 0 ? [place, from[1]] : [from[0], place];
      if (nodes.some(({ box }) => holds(box, x, y, 3))) faults.add(`edge ${edge} enters a card`);
      if (edges.some(({ label_box }, other) => other !== edge && label_box && holds(label_box, x, y)))
        faults.add(`edge ${edge} is under a label`);
    }
    for (const other of runs.filter(
      (run) => run.edge < edge && [run.from, run.to].every((end) => Math.abs(end[across] - from[across]) <= 3),
    )) {
      const ends = [other.from[along], other.to[along]];
      if (Math.min(high, Math.max(...ends)) - Math.max(low, Math.min(...ends)) > 20)
        faults.add(`edge ${edge} lies on another`);
    }
  }
  edges.forEach(({ points, label_box }, edge) => {
    const { from, to, label } = diagram.edges![edge];
    if (Boolean(label) !== Boolean(label_box)) faults.add(`edge ${edge} lost its label`);
    for (const [name, point] of [
      [from, points[0]],
      [to, points.at(-1)],
    ] as const) {
      const card = nodes.find(({ id }) => id === name?.split(':')[0]);
      if (name && !(card && point && holds(card.box, point[0], point[1], -1.5)))
        faults.add(`edge ${edge} misses ${name}`);
    }
  });
  return [...faults];
}
