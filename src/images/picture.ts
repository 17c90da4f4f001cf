export type ImageFormat = 'png' | 'jpeg' | 'gif' | 'webp';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A cleaned file, as the pieces to join. */
export interface Picture extends Size {
  readonly parts: readonly Uint8Array[];
}
