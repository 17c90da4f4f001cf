import type { Size } from '../picture';

/** The part of libheif's JavaScript interface that is used. Its own types leave these out. */
export interface Libheif {
  HeifDecoder: new () => { decode(file: Uint8Array): HeifImage[] };
  heif_colorspace: { heif_colorspace_RGB: unknown };
  heif_chroma: { heif_chroma_interleaved_RGBA: unknown };
  heif_js_decode_image2(
    handle: unknown,
    space: unknown,
    chroma: unknown,
  ): Promise<{ channels?: (Size & { stride: number; data: Uint8Array })[] }>;
}

interface HeifImage {
  handle: unknown;
  is_primary(): boolean;
  is_premultiplied_alpha(): boolean;
}

/** Where the WebAssembly comes from. Each is read only for a picture that needs it. */
export interface Codecs {
  wasm(name: 'avif.wasm' | 'jpeg.wasm'): Uint8Array;
  libheif(): Libheif;
}
