import type { Chart } from 'chart.js';
import { adoptStyle, element } from '../shared/dom';
import { editor } from '../shared/host';
import { drawBars } from './chart';
import { growthSections } from './growth';
import { MEASURES, type Breakdown, type Figures, type Measure, type Row } from './protocol';
import style from './stats.css';

const MOST_BARS = 10;
const ROW_PX = 28;

const figures = JSON.parse(document.getElementById('figures')?.textContent ?? '') as Figures;
const { words, language } = figures;
const number = new Intl.NumberFormat(language);
let measure = MEASURES.find((name) => name === editor.getState()) ?? 'views';

const ranked = ({ rows, isTimeline }: Breakdown) =>
  isTimeline ? rows : rows.toSorted((a, b) => b[measure] - a[measure]);

function tableOf(breakdown: Breakdown): HTMLTableElement {
  const columns = [...(breakdown.rows[0]?.posts === undefined ? [] : ['posts' as const]), ...MEASURES];
  const heading = (content: string | Node, scope: string) => Object.assign(element('th', '', content), { scope });
  const nameOf = ({ name, url }: Row) => (url ? Object.assign(element('a', '', name), { href: url }) : name);
  const rows = ranked(breakdown).map((row) =>
    element(
      'tr',
      '',
      heading(nameOf(row), 'row'),
      ...columns.map((column) => element('td', '', number.format(row[column] ?? 0))),
    ),
  );
  const head = element(
    'tr',
    '',
    ...[breakdown.nameOfRow, ...columns.map((column) => words[column])].map((text) => heading(text, 'col')),
  );
  return Object.assign(element('table', '', element('thead', '', head), element('tbody', '', ...rows)), {
    ariaLabel: breakdown.title,
  });
}

/** A chart for the eye, with its numbers as text for a screen reader, and a table of all rows under it. */
function sectionFor(breakdown: Breakdown) {
  const title = element('h2', '', breakdown.title);
  if (breakdown.rows.length === 0)
    return { node: element('section', '', title, element('p', 'note', words.none)), draw: () => undefined };
  const canvas = Object.assign(element('canvas', ''), { role: 'img' });
  const [frame, nothing] = [element('div', 'frame', canvas), element('p', 'note', words.none)];
  const summary = element('summary', '', `${words.table} (${number.format(breakdown.rows.length)})`);
  const details = element('details', '', summary);
  const fillTable = () => {
    details.querySelector('table')?.remove();
    if (details.open) details.append(tableOf(breakdown));
  };
  details.addEventListener('toggle', fillTable);
  let chart: Chart | undefined;
  const draw = () => {
    const isUpright = breakdown.isTimeline === true;
    const rows = isUpright ? breakdown.rows : ranked(breakdown).slice(0, MOST_BARS);
    frame.style.height = `${isUpright ? MOST_BARS * ROW_PX + 34 : rows.length * ROW_PX + 34}px`;
    canvas.ariaLabel = `${words[measure]}: ${rows.map((row) => `${row.name} ${number.format(row[measure])}`).join(', ')}`;
    frame.hidden = rows.every((row) => row[measure] === 0);
    nothing.hidden = !frame.hidden;
    chart?.destroy();
    chart = drawBars(canvas, { rows, measure, label: words[measure], isUpright, language });
    fillTable();
  };
  return { node: element('section', '', title, frame, nothing, details), draw };
}

const sections = [...figures.breakdowns.map(sectionFor), ...growthSections(figures)];
const drawAll = () => sections.forEach(({ draw }) => draw());

function choiceOf(name: Measure): HTMLElement {
  const onchange = () => {
    editor.setState((measure = name));
    drawAll();
  };
  const input = Object.assign(element('input', ''), {
    type: 'radio',
    name: 'measure',
    checked: name === measure,
    onchange,
  });
  return element('label', '', input, words[name]);
}

const totals = (['posts', ...MEASURES] as const).map((name) =>
  element('div', '', element('dt', '', words[name]), element('dd', '', number.format(figures.totals[name]))),
);
adoptStyle(style);
document.documentElement.lang = language;
document.body.append(
  element(
    'main',
    '',
    element('h1', '', figures.title),
    element('p', 'note', figures.note),
    figures.warning ? Object.assign(element('p', 'warning', figures.warning), { role: 'alert' }) : '',
    element('dl', '', ...totals),
    element('fieldset', '', element('legend', '', words.measure), ...MEASURES.map(choiceOf)),
    element('div', 'charts', ...sections.map(({ node }) => node)),
  ),
);
drawAll();
// VS Code applies a theme by rewriting the root's style.
new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ['style'] });
