import { hasText } from '../bytes';
import { cleanProfile } from '../icc';
import type { Bitmap } from './bitmap';

type Matrix = readonly [number, number, number, number, number, number, number, number, number];

const UNCHANGED: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];
/** From linear BT.2020 and Display P3 to linear sRGB, by their numbers in ITU-T H.273. */
const PRIMARIES: Record<number, Matrix | undefined> = {
  9: [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187],
  12: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983],
};
/** From a PQ or HLG signal to light, where 1 is the white of a page. */
const HDR_CURVES: Record<number, ((signal: number) => number) | undefined> = {
  16(signal) {
    const root = signal ** (1 / 78.84375);
    return (10_000 / 203) * (Math.max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125);
  },
  18(signal) {
    const scene = signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return (1_000 / 203) * scene ** 1.2;
  },
};
const KNEE = 0.7;
const STEPS = 4095;

const fromSrgb = (signal: number) => (signal <= 0.04045 ? signal / 12.92 : ((signal + 0.055) / 1.055) ** 2.4);
const toSrgb = (light: number) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
/** What is brighter than a screen can show is eased into the top of its range. */
const eased = (light: number) =>
  light <= KNEE ? light : KNEE + (1 - KNEE) * ((light - KNEE) / (light + 1 - 2 * KNEE));

/** A profile goes with the picture. Wide or HDR colours that are only named by numbers become sRGB, in place. */
export function withColours(bitmap: Bitmap, boxes: readonly Buffer[]): Bitmap {
  const icc = boxes.find((box) => hasText(box, 'prof') || hasText(box, 'rICC'))?.subarray(4);
  const profile = icc && hasText(icc, 'RGB ', 16) ? cleanProfile(icc) : undefined;
  if (profile) return { ...bitmap, profile };
  const numbers = boxes.find((box) => hasText(box, 'nclx') && box.length >= 8);
  const [matrix, curve] = numbers ? [PRIMARIES[numbers.readUInt16BE(4)], HDR_CURVES[numbers.readUInt16BE(6)]] : [];
  if (matrix ?? curve) recolour(bitmap.pixels, matrix ?? UNCHANGED, curve);
  return bitmap;
}

function recolour(pixels: Uint8Array, matrix: Matrix, curve?: (signal: number) => number): void {
  const light = Float32Array.from({ length: 256 }, (_, signal) => (curve ?? fromSrgb)(signal / 255));
  const signals = Uint8Array.from({ length: STEPS + 1 }, (_, step) => Math.round(255 * toSrgb(step / STEPS)));
  const signalOf = (value: number) =>
    signals[Math.round(STEPS * Math.max(0, curve ? eased(value) : Math.min(1, value)))] ?? 0;
  for (let at = 0; at < pixels.length; at += 4) {
    const red = light[pixels[at] ?? 0] ?? 0;
    const green = light[pixels[at + 1] ?? 0] ?? 0;
    const blue = light[pixels[at + 2] ?? 0] ?? 0;
    pixels[at] = signalOf(matrix[0] * red + matrix[1] * green + matrix[2] * blue);
    pixels[at + 1] = signalOf(matrix[3] * red + matrix[4] * green + matrix[5] * blue);
    pixels[at + 2] = signalOf(matrix[6] * red + matrix[7] * green + matrix[8] * blue);
  }
}
