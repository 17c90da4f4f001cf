import type { DiagramLanguage } from '../../markdown/images/diagrams';
import type { Flaw } from '../../markdown/text';
import { sha256 } from './digest';

export interface DiagramText {
  language: DiagramLanguage;
  text: string;
}

/** An image or a diagram. Its bytes are read again when they are needed, so that a post never holds them all. */
export interface Picture {
  label: string;
  /** Of the original bytes, or of a diagram's source. */
  hash: string;
  size?: number;
  diagram?: DiagramText;
  /** A diagram's own. */
  alt?: string;
  /** Absent for one that is written out in the post. */
  file?: string;
  /** Resolves with nothing when the bytes have changed, or for one that is not drawn or converted. */
  read(): Promise<Uint8Array | undefined>;
}

/** A picture that has passed its checks, with what a person has to agree to before it goes up. */
export interface Upload extends Picture {
  /** Of a diagram's picture, by which a redraw knows that nothing would change. */
  drawn?: string;
  /** The later parts of a long diagram. */
  parts?: Picture[];
  /** The text that an SVG shows. */
  words?: string;
  /** Its real path, if that is outside the workspace. */
  outside?: string;
  /** It will be hard to read. `wasWarnedOf` says that a check, a preview or a refused save has said so. */
  smallText?: Flaw & { wasWarnedOf?: boolean; isMinor?: boolean };
}

export const pictureOfBytes = (bytes: Uint8Array, label: string): Picture => ({
  ...{ label, hash: sha256(bytes), size: bytes.length },
  read: () => Promise.resolve(bytes),
});
