import { launchEditor, type Editor } from '../editor/harness';
import { png } from '../support/pictures';
import { startWriter, type Writer } from '../support/writer';

const RUNS = 21;
const SIZES = [30_000, 300_000];

const section = (index: number) => `## 소제목 ${index}

${'캐시는 **빠르지만** `Cache-Control` 헤더를 [문서](https://example.com/docs)대로 써야 한다. 그렇지 않으면 낡은 응답이 오래 남고, 원인을 찾기도 어렵다. '.repeat(3)}

- 하나 $x_${index}$
- 둘, [앞 절](#소제목-0)

> [!TIP]
> ${'브라우저와 CDN은 같은 헤더를 서로 다르게 읽는다. '.repeat(3)}

\`\`\`ts
const a${index} = [1, 2].map((n) => n * 2);
export async function load(id: string) {
  return (await fetch(\`/posts/\${id}\`)).json();
}
\`\`\`

| 이름 | 뜻 |
| --- | --- |
| ETag | 판본 |

${index % 3 === 0 ? `![그림](img/${index}.png)` : 'List<String> 참고'}

`;

function writePost(writer: Writer, bytes: number): string {
  let text = '---\ntitle: Long\ntags: [a, b]\n---\n\n시작\n\n';
  for (let index = 0; Buffer.byteLength(text) < bytes; index++) {
    writer.write(`img/${index}.png`, png(index));
    text += section(index);
  }
  writer.write(`${bytes}.md`, text);
  return text;
}

const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1];
const scaled = ([small, large]: number[]) =>
  `${small.toFixed(0)} ms; ${(large / small).toFixed(1)} times that at 300 kB (median of ${RUNS})`;

export async function benchMarkdown() {
  const writer = await startWriter();
  let editor: Editor | undefined;
  try {
    const [checks, keys]: number[][] = [[], []];
    await checkTime(writer, SIZES[1]); // Warms up the compiler for both sizes.
    for (const bytes of SIZES) checks.push(await checkTime(writer, bytes));
    editor = await launchEditor({ velog: writer.velog, workspace: writer.root });
    for (const bytes of SIZES) keys.push(await keystrokeTime(editor, `${bytes}.md`));
    return [
      { measure: 'A full check of a 30 kB post', result: scaled(checks), goal: '30 ms; about 10 times' },
      { measure: 'Keystroke to preview, in the real editor', result: scaled(keys), goal: '100 ms; about 10 times' },
    ];
  } finally {
    await editor?.close();
    await writer.close();
  }
}

/** Each run has a new text, as after a keystroke. */
async function checkTime(writer: Writer, bytes: number) {
  const text = writePost(writer, bytes);
  const request = { ...writer.asTyped(`${bytes}.md`), workspace: writer.workspace() };
  const times: number[] = [];
  while (times.length < RUNS) {
    const started = performance.now();
    await writer.blog.check({ ...request, text: `${text}${times.length}` });
    times.push(performance.now() - started);
  }
  return median(times);
}

/** From the key's event in the editor to the change of the page's DOM, both by the browser's clock. */
async function keystrokeTime(editor: Editor, file: string) {
  const { page, webview } = editor;
  await editor.openFile(file);
  await editor.runCommand('Velog: Preview Post');
  await webview.locator('article img').first().waitFor();
  await editor.moveCursor(6);
  await page.waitForTimeout(10_000);
  await page.evaluate("addEventListener('keydown', () => (window.pressedAt = Date.now()), true)");
  const article = await webview.locator('article').elementHandle();
  await article.evaluate((body) =>
    new MutationObserver(() => (body.dataset.at = String(Date.now()))).observe(body, { childList: true }),
  );
  const times: number[] = [];
  while (times.length < RUNS) {
    await editor.press('a');
    await page.waitForTimeout(file.length > 8 ? 3_000 : 900);
    times.push(Number(await article.getAttribute('data-at')) - (await page.evaluate<number>('pressedAt')));
  }
  if (times.some((ms) => !(ms > 0))) throw new Error(`The preview missed a key: ${times.join()}`);
  await editor.closeAllEditors();
  return median(times);
}
