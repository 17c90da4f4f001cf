// Recordings and the schema of Velog's own server. They are not in the repository: VELOG_CORPUS names their folder.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const corpus = process.env.VELOG_CORPUS ?? '';

export const hasCorpus = corpus !== '';

export const readCorpus = (...file: string[]) => JSON.parse(readFileSync(path.join(corpus, 'velog', ...file), 'utf8'));

export const recordingNames = () =>
  readdirSync(path.join(corpus, 'velog', 'recordings'))
    .filter((name) => name.endsWith('.json'))
    .sort();
