import type { InitializeConfig } from 'mermaid';
import { FAMILY } from '../font';
import { COLUMN_PX, MAX_MERMAID_CHARACTERS } from '../limits';
import type { Theme, Tone } from '../names';
import { mix, paletteOf } from '../scene/palette';
import { FONTS } from '../text';
import type { OwnColours } from './own-colours';

/** Mermaid colours things in turn from twelve slots. */
const SLOTS: Tone[] = [
  'blue',
  'green',
  'amber',
  'purple',
  'teal',
  'rose',
  'indigo',
  'yellow',
  'slate',
  'gray',
  'blue',
  'green',
];

/** Mermaid in the font of the other pictures, in their colours unless it has its `own`, and spaced for a narrow column. */
export function configFor(theme: Theme = 'light', own?: OwnColours, tickInterval?: string): InitializeConfig {
  const fontFamily = `"${FAMILY}", sans-serif`;
  return {
    securityLevel: 'strict',
    startOnLoad: false,
    // What a diagram's own front matter may not change: only this font is embedded.
    secure: ['fontFamily', 'altFontFamily', 'imageLabels', 'themeCSS', ...(own?.needsBaseTheme ? ['theme'] : [])],
    limits: { maxSourceLength: MAX_MERMAID_CHARACTERS, maxNodes: 500, maxEdges: 500 },
    output: { cssVariables: false },
    theme: own?.needsBaseTheme ? 'base' : theme === 'dark' ? 'dark' : 'default',
    fontFamily,
    themeVariables: {
      fontFamily,
      fontSize: `${FONTS.title.px}px`,
      radius: 8,
      strokeWidth: 1.3,
      dropShadow: 'none',
      // A picture is drawn once, so "today" would be wrong from tomorrow on.
      todayLineColor: 'transparent',
      ...(own?.variables ?? colours(theme)),
    },
    flowchart: { minNodeWidth: 48, wrappingWidth: 150, nodeSpacing: 32, rankSpacing: 40, padding: 12 },
    er: { entityPadding: 6, nodeSpacing: 48, rankSpacing: 56 },
    state: { minNodeWidth: 56 },
    sequence: { mirrorActors: false, width: 112, height: 44, actorMargin: 32, diagramMarginX: 8 },
    gantt: {
      useWidth: COLUMN_PX - 40,
      fontSize: 13,
      sectionFontSize: 13,
      barHeight: 26,
      axisFormat: '%m-%d',
      ...(tickInterval && { tickInterval }),
    },
  };
}

function colours(theme: Theme) {
  const palette = paletteOf(theme);
  const { ground, card, ink, muted, border } = palette;
  const [blue, amber, rose, slate] = [
    palette.shades('blue'),
    palette.shades('amber'),
    palette.shades('rose'),
    palette.shades('slate'),
  ];
  const slots = SLOTS.map((tone) => palette.shades(tone));
  const outline = mix(blue.line, card, 0.6);
  return {
    borderColorArray: slots.map(({ line }) => mix(line, card, 0.7)),
    bkgColorArray: slots.map(({ tile }) => tile),
    xyChart: { plotColorPalette: slots.map(({ line }) => line).join() },
    ...{ background: ground, edgeLabelBackground: ground, linkLabelBkg: ground, softBorder: border, gridColor: border },
    ...{ primaryColor: blue.tile, mainBkg: card, primaryBorderColor: outline, nodeBorder: outline },
    ...{ primaryTextColor: ink, textColor: ink, titleColor: ink, lineColor: muted },
    ...{ secondaryColor: palette.shades('green').tile, tertiaryColor: slate.tile },
    ...{ clusterBkg: blue.wash, clusterBorder: blue.edge },
    ...{ noteBkgColor: amber.tile, noteBorderColor: amber.edge, noteTextColor: ink },
    ...{ signalColor: muted, signalTextColor: ink, actorLineColor: slate.edge, sequenceNumberColor: ground },
    ...{ labelBoxBkgColor: slate.tile, labelBoxBorderColor: slate.edge },
    ...{
      taskBkgColor: blue.tile,
      taskBorderColor: outline,
      activeTaskBkgColor: blue.edge,
      activeTaskBorderColor: blue.line,
    },
    ...{
      doneTaskBkgColor: slate.tile,
      doneTaskBorderColor: slate.edge,
      critBkgColor: rose.edge,
      critBorderColor: rose.line,
    },
    ...{ taskTextColor: ink, taskTextDarkColor: ink, taskTextOutsideColor: ink, critTextColor: ink },
    ...{ sectionBkgColor: blue.edge, sectionBkgColor2: blue.edge, altSectionBkgColor: ground },
  };
}
