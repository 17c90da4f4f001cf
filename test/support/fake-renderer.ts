import { crc32 } from 'node:zlib';
import type { Drawing, Reply } from '../../src/diagram/protocol';
import { diagramScene } from '../../src/diagram/scene/diagram';
import { roughMeasure } from './diagrams';
import { png } from './pictures';

/** The real layout and audit with no browser: each drawing becomes one pixel of its own colour. */
export function fakeRenderer() {
  const drawings: Drawing[] = [];
  /** Replies to give instead, one for each of the next drawings. */
  const replies: object[] = [];
  const draw = (drawing: Drawing): Promise<Reply> => {
    drawings.push(drawing);
    const {
      w = 768,
      h = 300,
      textPx = 14,
      findings = [],
      layout,
    } = drawing.kind === 'diagram' ? diagramScene(drawing.diagram, roughMeasure) : {};
    const pngBase64 = png(crc32(JSON.stringify(drawing))).toString('base64');
    return Promise.resolve({
      kind: 'drawn',
      job: 0,
      pngBase64,
      width: w,
      height: h,
      textPx,
      findings,
      layout,
      ...replies.shift(),
    });
  };
  return { draw, drawings, replies };
}
