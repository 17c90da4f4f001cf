import { type FrameBox, FrameTally } from '../limits';
import { damaged } from '../refusal';
import type { Chunk } from './chunks';
import type { Header } from './header';

export interface Frame {
  readonly box: FrameBox;
  /** The fcTL chunk after its sequence number. A still picture has none. */
  control?: Buffer;
  readonly data: Buffer[];
}

export interface Frames {
  /** The acTL chunk, if the picture is animated. */
  readonly animation: Buffer | undefined;
  /** The first is the one held in IDAT chunks. */
  readonly frames: readonly Frame[];
}

/** Gathers the pixel data of each frame. `first` is the index of the first IDAT chunk. */
export function readFrames(chunks: readonly Chunk[], first: number, header: Header): Frames {
  const pixelChunks = chunks.slice(first, chunks.findLastIndex((chunk) => chunk.type === 'IDAT') + 1);
  if (pixelChunks.some((chunk) => chunk.type !== 'IDAT')) throw damaged('interrupted pixel data');
  const still: Frame = {
    box: { left: 0, top: 0, width: header.width, height: header.height },
    data: pixelChunks.map((chunk) => chunk.data),
  };
  // Viewers ignore frames that no acTL announces in time, so those would be hidden pictures.
  const animation = chunks.slice(0, first).find((chunk) => chunk.type === 'acTL')?.data;
  if (animation === undefined) return { animation, frames: [still] };

  const frames = [still];
  const tally = new FrameTally(header);
  let current: Frame | undefined;
  let sequence = 0;
  for (const [index, { type, data }] of chunks.entries()) {
    if (type !== 'fcTL' && type !== 'fdAT') continue;
    if (data.length < 4 || data.readUInt32BE(0) !== sequence++) throw damaged('frames out of sequence');
    const body = data.subarray(4);
    if (type === 'fdAT') {
      if (current === undefined) throw damaged('frame data without a frame');
      current.data.push(body);
      continue;
    }
    const box = readControl(body);
    tally.add(box);
    if (index > first) {
      current = { box, control: body, data: [] };
      frames.push(current);
    } else {
      if (box.width !== header.width || box.height !== header.height) throw damaged('first frame is not full size');
      still.control = body;
    }
  }
  const count = frames.filter((frame) => frame.control).length;
  if (animation.length !== 8 || count === 0 || animation.readUInt32BE(0) !== count) throw damaged('wrong frame count');
  return { animation, frames };
}

function readControl(control: Buffer): FrameBox {
  const [disposal = 0, blending = 0] = control.subarray(20);
  if (control.length !== 22 || disposal > 2 || blending > 1) throw damaged('invalid frame control');
  return {
    width: control.readUInt32BE(0),
    height: control.readUInt32BE(4),
    left: control.readUInt32BE(8),
    top: control.readUInt32BE(12),
  };
}
