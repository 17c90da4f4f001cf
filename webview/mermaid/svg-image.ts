import type { Svg } from '../../src/diagram/mermaid/picture';

/** As an image, an SVG runs no script and loads nothing, so it has to carry its font. It never enters the page. */
export async function imageOf({ svg, width, height }: Svg, css: string): Promise<HTMLImageElement> {
  const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" text-rendering="geometricPrecision">`;
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([frame, '<style>', css, '</style>', svg, '</svg>'], { type: 'image/svg+xml' }),
  );
  try {
    // decode() waits for a frame, and a hidden panel has none.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error('Mermaid made a picture that cannot be shown.'));
    });
    return image;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
