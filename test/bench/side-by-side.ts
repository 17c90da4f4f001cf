// Draws the same pictures in the editor's page (left) and as the command line does (right), to be looked at.
// After `npm run build`: npx tsx test/bench/side-by-side.ts [sheet…]
import { TEMPLATES } from '../../src/diagram/names';
import type { Drawing, Reply } from '../../src/diagram/protocol';
import { corpus, withoutCoordinates } from '../support/diagrams';
import { openDrawingPage } from '../support/drawing-page';
import { MERMAID_SAMPLES, RARER_MERMAID_SAMPLES } from '../support/mermaid-samples';
import { svgRenderer } from '../support/svg-renderer';
import { saveContactSheet } from './contact-sheet';

const PAIRS_ON_A_SHEET = 8;
const OWN_COLOURS = `%%{init: {"theme": "base", "themeVariables": {"primaryColor": "#1e40af", "primaryTextColor": "#fff"}}}%%\n`;
const MIXED = '🚀 배포 ✅ 👉 ⚠️ 1️⃣ 👨‍💻 無停止 ①→ ก';
const STYLED = `flowchart LR
  A["${MIXED}"] --> B["<b>굵게</b> <i>slanted</i><br><u>밑줄</u> <s>취소</s> a &lt; b"]
  B -- "라벨" --> C[어두운 칸] --> D[넓은 글씨]
  style A fill:#d1fae5,stroke:#00780080
  style C fill:Navy
  style D letter-spacing:2px,font-size:1.3em,font-weight:700,opacity:0.6`;

const samples = Object.values({ ...MERMAID_SAMPLES, ...RARER_MERMAID_SAMPLES });
const inLook = (config: string): Drawing => ({
  kind: 'mermaid',
  source: `%%{init: ${config}}%%\n${MERMAID_SAMPLES.flowchart}`,
});

const SHEETS: Record<string, Drawing[]> = {
  placed: corpus.map(({ diagram }) => ({ kind: 'diagram', diagram })),
  automatic: corpus.map(({ diagram }) => ({
    kind: 'diagram',
    diagram: { ...withoutCoordinates(diagram), theme: 'dark' },
  })),
  covers: TEMPLATES.map((template) => ({
    kind: 'cover',
    cover: {
      template,
      title: 'Redis로 응답 시간을 820ms에서 140ms로 🚀',
      kicker: '성능 改善',
      tags: ['redis', '캐시'],
    },
  })),
  mermaid: samples.map((source) => ({ kind: 'mermaid', source })),
  dark: samples.map((source) => ({ kind: 'mermaid', source, theme: 'dark' })),
  own: samples.map((source) => ({ kind: 'mermaid', source: OWN_COLOURS + source })),
  unusual: [
    { kind: 'diagram', diagram: { title: MIXED, nodes: [{ title: MIXED, sub: '<b>a</b> & "b"', icon: 'rocket' }] } },
    { kind: 'mermaid', source: STYLED },
    ...['{"look": "handDrawn"}', '{"look": "neo", "theme": "neo"}', '{"theme": "forest"}'].map(inLook),
    inLook('{"themeVariables": {"dropShadow": "drop-shadow(2px 3px 3px rgba(0,0,0,0.5))"}}'),
  ],
};

function pngIn(reply: Reply): string {
  if (reply.kind !== 'drawn') throw new Error(JSON.stringify(reply));
  return reply.pngBase64;
}

async function main(names: string[]) {
  const { renderer, browser, close } = await openDrawingPage();
  for (const name of names) {
    const pictures: string[] = [];
    for (const drawing of SHEETS[name])
      pictures.push(pngIn(await renderer.draw(drawing)), pngIn(await svgRenderer.draw(drawing)));
    for (let sheet = 1; pictures.length > 0; sheet++) {
      console.log(
        await saveContactSheet(browser, `hosts-${name}-${sheet}`, pictures.splice(0, 2 * PAIRS_ON_A_SHEET), 4),
      );
    }
  }
  await close();
}

void main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHEETS));
