import { relativePath } from '../../disk/paths';

export interface Place {
  file?: string;
  line?: number;
  column?: number;
  code?: string;
}

const escaped = (text: string, signs: RegExp) => text.replace(signs, (sign) => encodeURIComponent(sign));

/** A workflow command of GitHub Actions. Its paths start at the repository, whatever the working directory is. */
export function annotation(level: 'error' | 'warning' | 'notice', message: string, place: Place): string {
  const file = place.file && relativePath(process.env.GITHUB_WORKSPACE ?? '.', place.file);
  const properties = Object.entries({ file, line: place.line, col: place.column, title: place.code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${[level, properties.join()].filter(Boolean).join(' ')}::${escaped(message, /[%\r\n]/g)}`;
}
