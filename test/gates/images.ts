import { readFileSync } from 'node:fs';
import { byTool, type Defect, type Scene } from './defect';

const fixture = (name: string) => readFileSync(`test/fixtures/images/${name}`);
const SECRET = 'DUMMY-PRIVATE';
const TEXT = Buffer.from(`${SECRET} `.repeat(40));
const FORMATS = { png: 'icc.png', jpg: 'baseline.jpg', gif: 'gif87a.gif', webp: 'lossless.webp' };
const DAMAGED = /damaged/;

function uploading(scene: Scene, bytes: Buffer) {
  scene.write('picture', bytes);
  return byTool(scene, 'upload_image', { path: 'picture' });
}

const refused = (kind: string, name: string, reason: RegExp, bad: Buffer, clean: Buffer): Defect => ({
  ...{ kind, name, reason },
  stage: (scene, isPlanted) => uploading(scene, isPlanted ? bad : clean),
});

/** Caught when the secret is in the file, and not in the upload. */
const removed = (kind: string, name: string, bad: Buffer, clean: Buffer): Defect => ({
  ...{ kind, name, reason: /^removed$/, cleans: true },
  stage(scene, isPlanted) {
    const bytes = isPlanted ? bad : clean;
    const upload = uploading(scene, bytes);
    return async () =>
      (await upload()) ??
      (bytes.includes(SECRET) && !scene.velog.uploads[0].bytes.includes(SECRET) ? 'removed' : undefined);
  },
});

const inEachFormat = Object.entries(FORMATS).flatMap(([format, name]) => {
  const clean = fixture(`accept/${name}`);
  const appended = Buffer.concat([clean, TEXT]);
  const afterVideo = Buffer.concat([clean, Buffer.from('\0\0\0\x10ftypmp42\0\0\0\0'), TEXT]);
  const bad = (stem: string) => fixture(`refuse/${stem}.${format}`);
  return [
    refused('truncation', `${format}, by half`, /cut short/, clean.subarray(0, clean.length >> 1), clean),
    refused('truncation', `${format}, by one byte`, /cut short/, clean.subarray(0, -1), clean),
    format === 'jpg'
      ? removed('smuggled trailer', format, appended, clean)
      : refused('smuggled trailer', format, /other data after the end/, appended, clean),
    removed('smuggled trailer', `${format}, as a phone's video`, afterVideo, clean),
    refused(
      'text as picture data',
      format,
      DAMAGED,
      bad(format === 'webp' ? 'text-as-lossless' : 'text-as-pixels'),
      clean,
    ),
    refused('shifted signature', format, /not a PNG, JPEG, GIF or WebP/, Buffer.concat([Buffer.of(1), clean]), clean),
    refused('zero size', format, DAMAGED, bad(/png|jpg/.test(format) ? 'zero-width' : 'zero-size'), clean),
    removed('GPS', `${format}, in XMP`, fixture(`clean/xmp-location.${format}`), clean),
    ...(format === 'gif'
      ? []
      : [removed('GPS', `${format}, in EXIF`, fixture(`clean/gps-orientation-6.${format}`), clean)]),
  ];
});

const LOSSY = fixture('accept/lossy.webp');
const FRAME_AT = 20;

/** The lossy picture with other frame data, and lengths that agree with it. */
function lossyWith(frame: Buffer) {
  const file = Buffer.concat([LOSSY.subarray(0, FRAME_AT), frame, Buffer.alloc(frame.length % 2)]);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(frame.length, FRAME_AT - 4);
  return file;
}

const frame = LOSSY.subarray(FRAME_AT);
const open = 'Lossy WebP is arithmetic-coded, and only its header is read.';

export const imageDefects: Defect[] = [
  ...inEachFormat,
  {
    ...refused(
      'truncation',
      'lossy webp, with its lengths mended',
      /damaged/,
      lossyWith(frame.subarray(0, -100)),
      LOSSY,
    ),
    open,
  },
  {
    ...removed('smuggled trailer', 'lossy webp, inside its frame', lossyWith(Buffer.concat([frame, TEXT])), LOSSY),
    open,
  },
  {
    ...refused(
      'text as picture data',
      'lossy webp, under a sound header',
      DAMAGED,
      lossyWith(Buffer.from(frame).fill(SECRET, 10)),
      LOSSY,
    ),
    open,
  },
];
