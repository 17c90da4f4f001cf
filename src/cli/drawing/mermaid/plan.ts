import type { Size } from '../../../diagram/geometry';
import { mermaidPlan } from '../../../diagram/mermaid/picture';
import { readableInks, runColour, type Colouring } from '../../../diagram/mermaid/readable-words';
import type { Drawing } from '../../../diagram/protocol';
import type { Scene } from '../../../diagram/scene/shapes';
import type { Measure } from '../../../diagram/text';
import { rasterise } from '../raster';
import { sceneMarkup } from '../scene-markup';
import { element, type SvgPlan } from '../svg';
import type { Typesetter } from '../typesetter';
import { cssColours } from './colours';
import { measurerOf } from './measurer';
import { markupOf, outlined, type Painting, type Piece } from './pieces';

/** Three layers are held at once, so a large picture is measured smaller. */
const MOST_MEASURED_PIXELS = 2_000_000;

export async function mermaidSvgPlan(
  drawing: Drawing & { kind: 'mermaid' },
  typesetter: Typesetter,
  measure: Measure,
): Promise<SvgPlan | Scene> {
  const planned = await mermaidPlan(drawing, { reader: cssColours, measure, measurer: measurerOf(measure) });
  if ('shapes' in planned) return planned;
  const { backdrop, picture, box, colouring, ...plan } = planned;
  return {
    ...plan,
    markup() {
      const piece = outlined(picture, typesetter);
      const inks = colouring && inksFor(piece, box, colouring);
      const words: Painting['words'] = (run, looks) => ({ ...looks, fill: inks?.get(run) ?? looks.fill });
      return (
        sceneMarkup({ shapes: [backdrop], scale: 1 }, typesetter) +
        element('g', { transform: `translate(${box.x} ${box.y})` }, markupOf(piece, { words, hasFigures: true }))
      );
    },
  };
}

function inksFor(piece: Piece, { w, h }: Size, { ground, ownInks }: Colouring): Map<number, string> {
  const size = { w: w || 1, h: h || 1 };
  const density = Math.min(1, Math.sqrt(MOST_MEASURED_PIXELS / (size.w * size.h)));
  const layer = (painting: Painting, under = '') => rasterise(under + markupOf(piece, painting), size, density).pixels;
  const layers = {
    runs: layer({ words: (run) => ({ fill: runColour(run), 'shape-rendering': 'crispEdges' }), isBare: true }),
    words: layer({ words: (_, looks) => ({ ...looks, stroke: 'none' }) }),
    behind: layer(
      { words: () => undefined, hasFigures: true },
      element('rect', { width: size.w, height: size.h, fill: ground }),
    ),
  };
  return readableInks(layers, ownInks);
}
