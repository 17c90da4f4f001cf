/** Throws unless `file` describes all that the source has, and nothing else. */
export function requireDescribed(inSource: readonly string[], described: readonly string[], file: string) {
  const faults = [
    ...inSource.filter((name) => !described.includes(name)).map((name) => `Describe "${name}" in ${file}.`),
    ...described
      .filter((name) => !inSource.includes(name))
      .map((name) => `${file} describes "${name}", which the source does not have.`),
  ];
  if (faults.length > 0) throw new Error([...new Set(faults)].join('\n'));
}
