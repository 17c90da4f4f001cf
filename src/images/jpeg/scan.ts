import { damaged } from '../refusal';
import { COEFFICIENTS, type Component, type Frame, NOT_SENT } from './frame';
import type { Scan, Walk } from './intervals';
import { type Band, firstAcWalk, firstDcWalk, refiningAcWalk, refiningDcWalk } from './progressive';
import { blockCoding, sequentialWalk } from './sequential';
import type { Tables } from './tables';

const MAX_BLOCKS_PER_UNIT = 10;
const MAX_SHIFT = 13;

interface Member {
  readonly component: Component;
  readonly dcTable: number;
  readonly acTable: number;
  readonly blocksPerUnit: number;
}

/** Reads a scan's header, and records in the frame which bits of which coefficients the scan sends. */
export function planScan(data: Buffer, frame: Frame, tables: Tables): Scan {
  const count = data[0] ?? 0;
  if (data.length !== 4 + 2 * count) throw damaged('invalid scan header');
  const members = readMembers(data.subarray(1, -3), frame);
  const [first] = members;
  if (first === undefined || blocksPerUnit(members) > MAX_BLOCKS_PER_UNIT) throw damaged('invalid scan header');

  const header = Buffer.from(data);
  // A sequential scan has no use for these fields, and some phones fill them wrongly.
  if (!frame.progressive) header.set([0, COEFFICIENTS - 1, 0], header.length - 3);
  const [from = 0, to = 0, shifts = 0] = header.subarray(-3);
  const band = { from, to };
  if (frame.progressive && (to < from || to >= COEFFICIENTS || (from === 0 ? to > 0 : count > 1))) {
    throw damaged('invalid band');
  }
  const previousShift = shifts >> 4;
  for (const { component } of members) {
    if (component.sentDownTo[0] === NOT_SENT) tables.useQuantisation(component.quantisationTable);
    recordProgress(component, band, previousShift, shifts & 0x0f);
  }

  const refining = previousShift > 0;
  let walk: Walk;
  if (!frame.progressive) walk = wholeBlockWalk(members, tables);
  else walk = from === 0 ? dcWalk(members, refining, tables) : acWalk(first, band, refining, tables);
  return { header, walk, units: count === 1 ? first.component.blocks : frame.units };
}

function readMembers(selectors: Buffer, frame: Frame): Member[] {
  const members: Member[] = [];
  // Taken off a list, because some encoders give all components the same id.
  const left = [...frame.components];
  for (let at = 0; at < selectors.length; at += 2) {
    const index = left.findIndex(({ id }) => id === selectors[at]);
    const [component] = index < 0 ? [] : left.splice(index, 1);
    if (component === undefined) throw damaged('unknown component');
    const numbers = selectors.readUInt8(at + 1);
    const blocks = selectors.length === 2 ? 1 : component.across * component.down;
    members.push({ component, dcTable: numbers >> 4, acTable: numbers & 0x0f, blocksPerUnit: blocks });
  }
  return members;
}

/** Each bit is sent once and in order; a scan that repeats one would hide what the earlier scan held. */
function recordProgress({ sentDownTo }: Component, { from, to }: Band, previousShift: number, shift: number): void {
  const expected = previousShift === 0 ? NOT_SENT : previousShift;
  const inOrder =
    shift <= MAX_SHIFT &&
    (previousShift === 0 || shift === previousShift - 1) &&
    (from === 0 || sentDownTo[0] !== NOT_SENT) &&
    sentDownTo.subarray(from, to + 1).every((sent) => sent === expected);
  if (!inOrder) throw damaged('scans out of order');
  sentDownTo.fill(shift, from, to + 1);
}

function blocksPerUnit(members: readonly Member[]): number {
  return members.reduce((sum, member) => sum + member.blocksPerUnit, 0);
}

function forEachBlock<T>(members: readonly Member[], make: (member: Member) => T): T[] {
  return members.flatMap((member) => new Array<T>(member.blocksPerUnit).fill(make(member)));
}

function wholeBlockWalk(members: readonly Member[], tables: Tables): Walk {
  return sequentialWalk(
    forEachBlock(members, ({ dcTable, acTable }) =>
      blockCoding(tables.useHuffman('dc', dcTable), tables.useHuffman('ac', acTable)),
    ),
  );
}

function dcWalk(members: readonly Member[], refining: boolean, tables: Tables): Walk {
  if (refining) return refiningDcWalk(blocksPerUnit(members));
  return firstDcWalk(forEachBlock(members, ({ dcTable }) => tables.useHuffman('dc', dcTable)));
}

function acWalk({ component, acTable }: Member, band: Band, refining: boolean, tables: Tables): Walk {
  component.nonZero ??= new Int32Array(2 * component.blocks);
  return (refining ? refiningAcWalk : firstAcWalk)(tables.useHuffman('ac', acTable), band, component.nonZero);
}
