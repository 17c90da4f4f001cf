/** A date as a person or a model types it. One with no time starts at midnight here, not in UTC. */
export function parseDate(typed: string): number | undefined {
  const [, year = '', month = '', day = '', time] =
    /^(\d{4})[-./] ?(\d{1,2})[-./] ?(\d{1,2})\.?(?:[T ]+(\d.*))?$/.exec(typed.trim()) ?? [];
  const midnight = new Date(Number(year), Number(month) - 1, Number(day));
  if (!year || midnight.getMonth() !== Number(month) - 1) return undefined;
  return time ? Date.parse(`${year}/${month}/${day} ${time}`) || undefined : midnight.getTime();
}
