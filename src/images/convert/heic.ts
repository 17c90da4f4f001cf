import { undoPremultiplying, type Bitmap } from './bitmap';
import type { Codecs } from './codecs';

/** The main picture. libheif joins its tiles, and crops, turns and mirrors it. */
export async function decodeHeic(file: Buffer, codecs: Codecs): Promise<Bitmap> {
  const libheif = codecs.libheif();
  const image = new libheif.HeifDecoder().decode(file).find((each) => each.is_primary());
  if (!image) throw new Error('no main picture');
  const { channels: [plane] = [] } = await libheif.heif_js_decode_image2(
    image.handle,
    libheif.heif_colorspace.heif_colorspace_RGB,
    libheif.heif_chroma.heif_chroma_interleaved_RGBA,
  );
  if (!plane) throw new Error('undecodable picture');
  const { width, height, stride, data } = plane;
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) pixels.set(data.subarray(y * stride, y * stride + width * 4), y * width * 4);
  if (image.is_premultiplied_alpha()) undoPremultiplying(pixels);
  return { pixels, width, height };
}
