import { startWriter } from '../support/writer';

const RUNS = 5;

const SECTIONS = {
  'lists, alerts, tables and footnotes': (index: number) =>
    `## 절 ${index}\n\n- [x] 일[^${index}]\n\t- 둘 \`a\` **b** [l](https://a.io/${index})\n\n> [!TIP]\n> 팁 $x_${index}$\n\n글\n1) a\n2) b\n\n` +
    `\`\`\`sh\nls\n\`\`\`\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n$$x$$\n\n[^${index}]: 주\n\n`,
  "other tools' syntax": (index: number) =>
    `## 절 ${index} {#s${index}}\n\n[[노트 ${index % 300}|별칭]] ==강조== :tada: List<T> \\(x^2\\) [위](#s${index}) 글^[덧붙임 ${index}] ^b${index}\n\n` +
    `- [x] 일\n\t- 둘 \`a\`\n> [!TIP]\n> 팁\n\n{{< hint info >}}\n말\n{{< /hint >}}\n\n{% youtube aB3dE5fG7hI %}\n\n문단\n{: .notice}\n\n`,
};

/** A new post each time, with sections of its own, so that nothing of it has been parsed before. */
export async function benchDense() {
  const writer = await startWriter();
  writer.write('.obsidian/app.json', '{}');
  let sections = 0;
  const saveTime = async (section: (index: number) => string, size: number) => {
    const times: number[] = [];
    while (times.length < RUNS) {
      let text = `# 글 ${sections}\n\n`;
      for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(section(sections)))
        text += section(++sections).replace(/팁|말|문단|글(?=\n)/g, `$& ${sections}`);
      writer.write(`${sections}.md`, text);
      const started = performance.now();
      await writer.save(`${sections}.md`);
      times.push(performance.now() - started);
    }
    return times.sort((a, b) => a - b)[RUNS >> 1];
  };
  try {
    const rows = [];
    for (const [name, section] of Object.entries(SECTIONS)) {
      const [large, small] = [await saveTime(section, 500_000), await saveTime(section, 50_000)];
      const result = `${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times a tenth of it (median of ${RUNS})`;
      rows.push({ measure: `Saving 500 kB dense with ${name}`, result, goal: '3 s; about 10 times' });
    }
    return rows;
  } finally {
    await writer.close();
  }
}
