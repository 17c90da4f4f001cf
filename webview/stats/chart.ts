import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import type { Growth, Measure, Row } from './protocol';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

const COLOURS: Record<Measure, string> = { views: 'charts-blue', likes: 'charts-red', comments: 'charts-green' };

/** Room for a date and a half, and for the other axis. */
const DATE_GAP_PX = 150;

const themed = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--vscode-${name}`).trim();

export interface Bars {
  rows: Row[];
  measure: Measure;
  label: string;
  isUpright: boolean;
  language: string;
}

/** Returns the look of an axis. */
function followTheme(language: string) {
  Object.assign(Chart.defaults, { color: themed('foreground'), locale: language });
  Chart.defaults.font.family = themed('font-family');
  return { color: themed('panel-border') };
}

/** Each known day is a dot at its true distance, and only those days are named. */
export function drawLine(canvas: HTMLCanvasElement, points: Growth['points'], label: string, language: string) {
  const [line, colour] = [followTheme(language), themed(COLOURS.views)];
  const day = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });
  const [min = 0, max = 0] = [points[0]?.time, points.at(-1)?.time];
  const data = points.map(({ time, views }) => ({ x: time, y: views }));
  const namedIn = (width: number) => {
    const [named, gap] = [[min], ((max - min) * DATE_GAP_PX) / width];
    for (const { time } of points) if (Math.min(time - (named.at(-1) ?? 0), max - time) > gap) named.push(time);
    return [...named, max];
  };
  return new Chart(canvas, {
    type: 'line',
    data: {
      datasets: [
        { label, data, borderColor: colour, backgroundColor: colour, borderWidth: 2, pointRadius: 3, clip: false },
      ],
    },
    options: {
      ...{ animation: false, maintainAspectRatio: false, layout: { padding: { top: 6, right: 6 } } },
      interaction: { mode: 'nearest', intersect: false, axis: 'x' },
      plugins: { tooltip: { callbacks: { title: ([item]) => day.format(item?.parsed.x ?? 0) } } },
      scales: {
        x: {
          ...{ type: 'linear', min, max, grid: { display: false }, border: line },
          afterBuildTicks: (axis) => void (axis.ticks = namedIn(axis.chart.width).map((value) => ({ value }))),
          ticks: { callback: (time) => day.format(Number(time)), maxRotation: 0, align: 'inner' },
        },
        y: { grid: line, border: { display: false }, ticks: { precision: 0, maxTicksLimit: 5 } },
      },
    },
  });
}

/** Bars in the editor's present theme. */
export function drawBars(canvas: HTMLCanvasElement, { rows, measure, label, isUpright, language }: Bars): Chart {
  const line = followTheme(language);
  const names = {
    grid: { display: false },
    border: line,
    ticks: {
      autoSkip: isUpright,
      callback(this: { chart: Chart }, index: string | number) {
        return shortened(this.chart, rows[Number(index)]?.name ?? '');
      },
    },
  };
  const counts = {
    grid: line,
    border: { display: false },
    beginAtZero: true,
    ticks: { precision: 0, maxTicksLimit: 5, maxRotation: 0 },
  };
  const bars = {
    label,
    data: rows.map((row) => row[measure]),
    backgroundColor: themed(COLOURS[measure]),
    borderRadius: 3,
  };
  return new Chart(canvas, {
    type: 'bar',
    data: { labels: rows.map(({ name }) => name), datasets: [{ ...bars, maxBarThickness: isUpright ? 48 : 18 }] },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isUpright ? 'x' : 'y',
      interaction: { mode: 'index', intersect: false, axis: isUpright ? 'x' : 'y' },
      scales: isUpright ? { x: names, y: counts } : { x: counts, y: names },
    },
  });
}

/** A name may take nearly half the width. The tooltip and the table have all of it. */
function shortened({ ctx, width }: Chart, name: string): string {
  ctx.font = `${Chart.defaults.font.size ?? 12}px ${Chart.defaults.font.family ?? ''}`;
  const letters = Array.from(name);
  const fits = (text: string) => ctx.measureText(text).width <= width * 0.45;
  if (fits(name)) return name;
  // The posts of a series differ at the end.
  const cut = (half: number) => `${letters.slice(0, half).join('')}…${letters.slice(-half).join('')}`;
  let half = letters.length >> 1;
  while (half > 1 && !fits(cut(half))) half--;
  return cut(half);
}
