import { FAMILY } from '../../src/diagram/font';
import type { Fonts } from './page';
import { WEIGHTS } from './paint';

/** CSS that carries the fonts, for an SVG that is shown as an image. */
export async function facesOf({ regular, bold }: Fonts): Promise<string> {
  const face = async (bytes: Uint8Array, weight: string) => {
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([new Uint8Array(bytes)], { type: 'font/woff2' }));
    await new Promise((resolve) => (reader.onload = resolve));
    return `@font-face{font-family:"${FAMILY}";font-weight:${weight};src:url(${reader.result as string})}`;
  };
  return (await face(regular, WEIGHTS.regular)) + (await face(bold, WEIGHTS.bold));
}
