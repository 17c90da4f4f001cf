import { element } from '../shared/dom';
import { drawLine } from './chart';
import type { Figures } from './protocol';

const CHART_PX = 280;
const USUAL_PERIOD_MS = 30 * 86_400_000;

/** Views over time, and what was read most since any day that has a snapshot. */
export function growthSections({
  growth: { note, points, periods, words },
  words: { views: label, none },
  language,
}: Figures) {
  const [title, about] = [element('h2', '', words.overTime), element('p', 'note', note)];
  if (points.length === 0)
    return [{ node: element('section', '', title, about, element('p', 'note', words.later)), draw: () => undefined }];
  const [day, number] = [new Intl.DateTimeFormat(language, { dateStyle: 'medium' }), new Intl.NumberFormat(language)];
  const ariaLabel = `${label}: ${points.map(({ time, views }) => `${day.format(time)} ${number.format(views)}`).join(', ')}`;
  const canvas = Object.assign(element('canvas', ''), { role: 'img', ariaLabel });
  const frame = element('div', 'frame', canvas);
  frame.style.height = `${CHART_PX}px`;
  let chart: { destroy(): void } | undefined;
  const draw = () => {
    chart?.destroy();
    chart = drawLine(canvas, points, label, language);
  };

  const dates = element('select', '', ...periods.map(({ time }) => element('option', '', day.format(time))));
  const distances = periods.map(({ time }) => Math.abs((points.at(-1)?.time ?? 0) - USUAL_PERIOD_MS - time));
  dates.selectedIndex = distances.indexOf(Math.min(...distances));
  const table = Object.assign(element('table', ''), { ariaLabel: words.since });
  const row = (name: string | Node, views: number) =>
    element(
      'tr',
      '',
      Object.assign(element('th', '', name), { scope: 'row' }),
      element('td', '', `+${number.format(views)}`),
    );
  const fill = () => {
    const { rows = [], views = 0 } = periods[dates.selectedIndex] ?? {};
    const read = rows.map(({ name, url, views }) => row(Object.assign(element('a', '', name), { href: url }), views));
    table.replaceChildren(element('tbody', '', ...read, row(views > 0 ? words.all : none, views)));
  };
  dates.addEventListener('change', fill);
  fill();
  return [
    { node: element('section', '', title, frame, about), draw },
    {
      node: element('section', '', element('h2', '', element('label', '', words.since, dates)), table),
      draw: () => undefined,
    },
  ];
}
