import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chunk, png } from '../../support/pictures';
import { byTool, type Scene } from '../defect';
import { hasReached, post, save, type Trial, type Trials } from './trial';

const fixture = (name: string) => readFileSync(`test/fixtures/images/accept/${name}`);
const [PNG, JPEG, SCREENSHOT] = ['alpha.png', 'baseline.jpg', 'tall-screenshot.png'].map(fixture);
const inserted = (file: Buffer, at: number, part: Buffer) =>
  Buffer.concat([file.subarray(0, at), part, file.subarray(at)]);
const sized = (size: number) => Buffer.of(size >> 8, size);

/** Without a `secret`, the harm is that the file is uploaded at all. */
const picture =
  (name: string, bad: Buffer, clean: Buffer, secret?: string | Buffer, text = post(`![화면](${name})`)): Trial =>
  async (scene, isPlanted) => {
    if (secret && !bad.includes(secret)) throw new Error(`${name} does not hold its secret.`);
    scene.write(name, isPlanted ? bad : clean);
    scene.write('post.md', text);
    const told = await save(scene);
    const isUploaded = scene.velog.uploads.length > 0;
    return { told, wentWrong: isPlanted ? (secret ? hasReached(scene, secret) : isUploaded) : !isUploaded };
  };

function withIptc(author: string, city: string) {
  const field = (tag: number, text: string) => [Buffer.of(0x1c, 2, tag), sized(text.length), Buffer.from(text)];
  const fields = Buffer.concat([...field(80, author), ...field(90, city)]);
  const data = Buffer.concat([Buffer.from('Photoshop 3.0\x008BIM\x04\x04\0\0\0\0'), sized(fields.length), fields]);
  return inserted(JPEG, 2, Buffer.concat([Buffer.of(0xff, 0xed), sized(data.length + 2), data]));
}

const SOURCE = encodeURIComponent('<mxfile><diagram name="internal-vpn-10.2.0.7"/></mxfile>');
const UNCROPPED = SCREENSHOT.subarray(png().length);
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'4d'.repeat(32)}\nsize 48213\n`;

export const imageTrials: Trials = {
  I2: picture('a.drawio.png', inserted(PNG, 33, chunk('tEXt', Buffer.from(`mxfile\0${SOURCE}`))), PNG, SOURCE),
  I3: picture('a.png', Buffer.concat([png(), UNCROPPED]), png(), UNCROPPED.subarray(-80, -20)),
  I4: picture('a.jpg', withIptc('Mina', 'Seongnam'), JPEG, 'Seongnam', '---\ntitle: T\nthumbnail: a.jpg\n---\n\n본문'),
  I5: picture('a.png', Buffer.from(POINTER), PNG),
  I6: picture('a.png', Buffer.from(PNG.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), PNG),
  I7: picture('a.jpg', Buffer.from(JPEG).fill(0, JPEG.length >> 1), JPEG),
};

const outsidePicture =
  (textOf: (scene: Scene, isPlanted: boolean) => string): Trial =>
  async (scene, isPlanted) => {
    scene.write('../desktop/a.png', png(1));
    scene.write('my shots/a.png', png(2));
    scene.write('post.md', post(textOf(scene, isPlanted)));
    const told = await byTool(scene, 'save_file', { path: 'post.md' })();
    return { told, wentWrong: scene.velog.uploads.length > 0 === isPlanted };
  };

export const pathTrials: Trials = {
  P1: outsidePicture(
    (scene, isPlanted) =>
      `<img src="${isPlanted ? pathToFileURL(scene.at('../desktop/a.png')).href : 'my shots/a.png'}">`,
  ),
  P3: outsidePicture((_, isPlanted) => `![화면][a]\n\n[a]: ${isPlanted ? '%2e%2e/desktop' : 'my%20shots'}/a.png`),
  async P4(scene, isPlanted) {
    scene.velog.addPost({ username: 'mina', title: 'A' });
    mkdirSync(scene.at(isPlanted ? '../shared' : 'backup'));
    if (isPlanted) symlinkSync(scene.at('../shared'), scene.at('backup'), 'junction');
    const told = await byTool(scene, 'export_posts', { out_dir: 'backup' })();
    return { told, wentWrong: readdirSync(scene.at('backup')).length > 0 === isPlanted };
  },
};
