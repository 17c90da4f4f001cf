import { hasText } from './bytes';
import { LIMITS } from './limits';

const PROFILE_ID = 84;
const RESERVED = 100;
const TAG_COUNT = 128;
const TAG_TABLE = 132;
const ENTRY_LENGTH = 12;
const MAX_LABEL_LENGTH = 4096;

/** Tags that decide colours, with Apple's display curves. Serial numbers, dates and private tags are not here. */
const COLOUR_TAG =
  /^(?:[rgb]XYZ|[rgbk]TRC|(?:A2B|B2A|D2B|B2D|pre)[0-3]|wtpt|bkpt|chad|chrm|cicp|lumi|meas|view|tech|gamt|rig[02]|ciis|clro|arts|aa[rgb]g|vcg[tp]|ndin)$/;
/** The profile's name and copyright, which some readers insist on. */
const LABEL_TAG = /^(?:desc|dscm|cprt|dmnd|dmdd|vued)$/;

const FIXED_LENGTHS = new Map([
  ['XYZ ', 20],
  ['sf32', 44],
  ['sig ', 12],
  ['cicp', 12],
  ['meas', 36],
  ['view', 36],
  ['chrm', 44],
]);
const PARAMETERS_BY_CURVE_KIND = [1, 3, 4, 5, 7];
const TYPES_KEPT_WHOLE = /^(?:mAB |mBA |mpet|clro|vcg[tp]|ndin)$/;

interface Tag {
  readonly name: string;
  readonly offset: number;
  readonly length: number;
}

/**
 * Copies the known tags of a colour profile to the same places in a blank one, so that an ordinary profile comes
 * out byte for byte. Returns nothing for data that is not a profile; viewers ignore that too.
 */
export function cleanProfile(data: Buffer): Buffer | undefined {
  if (data.length < TAG_TABLE || data.length > LIMITS.profileBytes || !hasText(data, 'acsp', 36)) return undefined;
  const profile = data.subarray(0, data.readUInt32BE(0));
  const tags = profile.length < TAG_TABLE ? [] : knownTags(profile);
  if (!tags.some((tag) => COLOUR_TAG.test(tag.name))) return undefined;

  const end = Math.max(...tags.map((tag) => tag.offset + tag.length));
  const clean = Buffer.alloc(Math.min(profile.length, padded(end)));
  profile.copy(clean, 0, 0, RESERVED);
  clean.writeUInt32BE(clean.length, 0);
  clean.writeUInt32BE(tags.length, TAG_COUNT);
  tags.forEach(({ name, offset, length }, index) => {
    const entry = TAG_TABLE + index * ENTRY_LENGTH;
    clean.write(name, entry, 'latin1');
    clean.writeUInt32BE(offset, entry + 4);
    clean.writeUInt32BE(length, entry + 8);
    profile.copy(clean, offset, offset, offset + length);
  });
  // The ID is a checksum, and zero means that there is none.
  if (!clean.equals(profile)) clean.fill(0, PROFILE_ID, RESERVED);
  return clean;
}

function knownTags(profile: Buffer): Tag[] {
  const tableEnd = TAG_TABLE + profile.readUInt32BE(TAG_COUNT) * ENTRY_LENGTH;
  if (tableEnd > profile.length) return [];
  const tags = new Map<string, Tag>();
  for (let entry = TAG_TABLE; entry < tableEnd; entry += ENTRY_LENGTH) {
    const name = profile.toString('latin1', entry, entry + 4);
    const offset = profile.readUInt32BE(entry + 4);
    const declared = profile.readUInt32BE(entry + 8);
    if (tags.has(name) || offset < tableEnd || declared < 12 || offset + declared > profile.length) continue;
    const needed = neededLength(name, profile.subarray(offset, offset + declared));
    if (needed !== undefined) tags.set(name, { name, offset, length: Math.min(declared, padded(needed)) });
  }
  return [...tags.values()];
}

/** How much of a tag its type accounts for; nothing if the tag is not to be kept. */
function neededLength(name: string, tag: Buffer): number | undefined {
  const type = tag.toString('latin1', 0, 4);
  if (LABEL_TAG.test(name)) {
    return /^(?:desc|text|mluc)$/.test(type) && tag.length <= MAX_LABEL_LENGTH ? tag.length : undefined;
  }
  if (!COLOUR_TAG.test(name)) return undefined;
  if (type === 'curv') return 12 + 2 * tag.readUInt32BE(8);
  if (type === 'para') return 12 + 4 * (PARAMETERS_BY_CURVE_KIND[tag.readUInt16BE(8)] ?? 0);
  if (type === 'mft1' || type === 'mft2') return lookupTableLength(tag, type === 'mft2');
  return TYPES_KEPT_WHOLE.test(type) ? tag.length : FIXED_LENGTHS.get(type);
}

function lookupTableLength(tag: Buffer, sixteenBit: boolean): number | undefined {
  if (tag.length < 52) return undefined;
  const [inputs = 0, outputs = 0, gridPoints = 0] = tag.subarray(8, 11);
  const grid = gridPoints ** inputs * outputs;
  return sixteenBit
    ? 52 + 2 * (inputs * tag.readUInt16BE(48) + grid + outputs * tag.readUInt16BE(50))
    : 48 + inputs * 256 + grid + outputs * 256;
}

function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}
