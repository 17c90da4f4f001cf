/** The same for all spellings of a path. VS Code writes `c:\`, people write `C:\`, and macOS can decompose Korean. */
export function pathKey(file: string, platform = process.platform): string {
  const composed = file.normalize('NFC');
  return platform === 'win32' || platform === 'darwin' ? composed.toLowerCase() : composed;
}

/** Finds a path however it is spelt. */
export class PathMap<Value> extends Map<string, Value> {
  override get(file: string): Value | undefined {
    return super.get(pathKey(file));
  }

  override has(file: string): boolean {
    return super.has(pathKey(file));
  }

  override set(file: string, value: Value): this {
    return super.set(pathKey(file), value);
  }
}
