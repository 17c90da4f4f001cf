import { hasText, latin1 } from '../bytes';
import { EXIF_PREFIX, orientationOnly } from '../exif';
import { cleanProfile } from '../icc';
import { MARKER, writeSegment } from './segments';

const PROFILE_PREFIX = 'ICC_PROFILE\0';
const PROFILE_DATA = PROFILE_PREFIX.length + 2;
const MAX_PROFILE_PIECE = 0xffff - 2 - PROFILE_DATA;

/** Picks from the application segments the few fields that change how the picture looks. */
export class Metadata {
  #jfif: Buffer | undefined;
  #exif: Buffer | undefined;
  #adobe: Buffer | undefined;
  readonly #profilePieces: Buffer[] = [];

  note(marker: number, data: Buffer): void {
    if (marker === MARKER.jfif && hasText(data, 'JFIF\0') && data.length >= 14) this.#jfif ??= data;
    if (marker === MARKER.exif && hasText(data, 'Exif\0')) this.#exif ??= data;
    if (marker === MARKER.adobe && hasText(data, 'Adobe') && data.length >= 12) this.#adobe = data;
    if (marker === MARKER.profile && hasText(data, PROFILE_PREFIX) && data.length >= PROFILE_DATA) {
      this.#profilePieces.push(data);
    }
  }

  write(): Uint8Array[] {
    const orientation = this.#exif && orientationOnly(this.#exif);
    const noThumbnail = Uint8Array.of(0, 0);
    return [
      ...(this.#jfif ? writeSegment(MARKER.jfif, this.#jfif.subarray(0, 12), noThumbnail) : []),
      ...(orientation ? writeSegment(MARKER.exif, latin1(EXIF_PREFIX), orientation) : []),
      ...writeProfile(this.#profilePieces),
      // Says whether the channels are RGB, YCbCr, CMYK or YCCK.
      ...(this.#adobe ? writeSegment(MARKER.adobe, this.#adobe.subarray(0, 12)) : []),
    ];
  }
}

function writeProfile(pieces: readonly Buffer[]): Uint8Array[] {
  const numberOf = (piece: Buffer) => piece.readUInt8(PROFILE_PREFIX.length);
  const ordered = pieces.toSorted((a, b) => numberOf(a) - numberOf(b));
  const profile = cleanProfile(Buffer.concat(ordered.map((piece) => piece.subarray(PROFILE_DATA))));
  return profile ? profileSegments(profile) : [];
}

export function profileSegments(profile: Uint8Array): Uint8Array[] {
  const count = Math.ceil(profile.length / MAX_PROFILE_PIECE);
  return Array.from({ length: count }, (_, index) => {
    const piece = profile.subarray(index * MAX_PROFILE_PIECE, (index + 1) * MAX_PROFILE_PIECE);
    return writeSegment(MARKER.profile, latin1(PROFILE_PREFIX), Uint8Array.of(index + 1, count), piece);
  }).flat();
}
