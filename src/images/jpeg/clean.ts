import { ByteReader } from '../bytes';
import { checkPieceCount, LIMITS } from '../limits';
import type { Picture } from '../picture';
import { damaged, tooComplex } from '../refusal';
import { type Frame, isFrameMarker, NOT_SENT, readFrame } from './frame';
import { ScanData } from './intervals';
import { Metadata } from './metadata';
import { planScan } from './scan';
import { MARKER, nextMarker, readSegment, writeSegment } from './segments';
import { Tables } from './tables';

/** Overwrites `file`. What follows the end marker is dropped unread: vendors' trailers are too varied to judge. */
export function cleanJpeg(file: Buffer): Picture {
  const reader = new ByteReader(file, 2);
  const scanData = new ScanData(reader);
  const metadata = new Metadata();
  const tables = new Tables();
  /** Tables are written last, when it is known which of them were used. */
  const body: (Uint8Array[] | (() => Uint8Array[]))[] = [];
  let frame: Frame | undefined;
  let scans = 0;
  let restartInterval = 0;
  let writtenInterval = 0;

  for (let count = 1, marker = nextMarker(reader); marker !== MARKER.end; count++, marker = nextMarker(reader)) {
    checkPieceCount(count);
    if (marker < MARKER.baseline || marker === MARKER.start) throw damaged('misplaced marker');
    const data = readSegment(reader);
    if (isFrameMarker(marker)) {
      if (frame) throw damaged('second frame');
      frame = readFrame(marker, data);
      body.push(writeSegment(marker, data));
    } else if (marker === MARKER.huffmanTables || marker === MARKER.quantisationTables) {
      body.push(tables.define(marker, data));
    } else if (marker === MARKER.restartInterval) {
      if (data.length !== 2) throw damaged('wrong segment length');
      restartInterval = data.readUInt16BE(0);
    } else if (marker === MARKER.scan) {
      if (!frame) throw damaged('scan before the frame');
      if (++scans > LIMITS.jpegScans) throw tooComplex('too many scans');
      if (restartInterval !== writtenInterval) {
        body.push(writeSegment(MARKER.restartInterval, Uint8Array.of(restartInterval >> 8, restartInterval & 0xff)));
        writtenInterval = restartInterval;
      }
      const scan = planScan(data, frame, tables);
      body.push([...writeSegment(marker, scan.header), scanData.trim(scan, restartInterval)]);
    } else if (scans === 0) {
      metadata.note(marker, data);
    }
  }
  if (!frame || frame.components.some(({ sentDownTo }) => sentDownTo[0] === NOT_SENT)) throw damaged('no picture');

  const parts = [
    Uint8Array.of(0xff, MARKER.start),
    ...metadata.write(),
    ...body.flatMap((piece) => (Array.isArray(piece) ? piece : piece())),
    Uint8Array.of(0xff, MARKER.end),
  ];
  return { parts, width: frame.width, height: frame.height };
}
