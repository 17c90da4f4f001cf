import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './manifest';
import { generate, GENERATED_PAGES } from './pages';

async function main() {
  for (const page of GENERATED_PAGES) {
    writeFileSync(path.join(ROOT, page), await generate(page));
    console.log(page);
  }
}

void main();
