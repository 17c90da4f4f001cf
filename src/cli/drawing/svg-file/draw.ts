import { undrawable } from '../../../diagram/findings';
import { onGround } from '../../../diagram/ground';
import { replyFor, svgPlan } from '../../../diagram/plan';
import type { Reply, SvgDrawing } from '../../../diagram/protocol';
import { pngOf } from '../../../images/convert/png';
import { readFont, type ReadAsset } from '../assets';
import { rasteriseSvg } from '../raster';
import type { Typesetter } from '../typesetter';
import { forResvg } from './markup';

const BUNDLED_FONTS = ['regular.woff', 'bold.woff', 'fallback.ttf'] as const;

/** Paints a writer's own SVG, which the core has cleaned. */
export function drawSvgFile(job: number, drawing: SvgDrawing, typesetter: Typesetter, read: ReadAsset): Promise<Reply> {
  const { markup, fonts, needsBrowser } = forResvg(drawing.markup, typesetter);
  const bundled = markup.includes('<text') ? BUNDLED_FONTS.map((name) => readFont(read, name)) : [];
  const picture = onGround(rasteriseSvg(markup, [...fonts.map(({ bytes }) => bytes), ...bundled]), drawing);
  const remarks = needsBrowser ? [{ code: 'NEEDS_BROWSER', text: '' }] : [];
  return replyFor(job, { ...svgPlan(picture), remarks }, async () => ({
    pngBase64: picture ? (await pngOf(picture)).toString('base64') : '',
    findings: undrawable([...typesetter.lacking]),
  }));
}
