/** A Gantt chart's own ticks can repeat a date, or crowd at a month's end. Returns the interval that does not. */
export function tickIntervalFor(svg: string): '1day' | '1week' | undefined {
  const days = Array.from(svg.matchAll(/>(\d\d-\d\d)</g), ([, date]) => Date.parse(`2024-${date ?? ''}`) / 86_400_000);
  const steps = new Set(days.slice(1).map((day, index) => day - (days[index] ?? day)));
  if (steps.has(0) && steps.has(1)) return '1day';
  return steps.has(1) && steps.has(2) ? '1week' : undefined;
}
