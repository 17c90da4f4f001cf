import type { InitializeConfig } from 'mermaid';
import { MAX_MERMAID_CHARACTERS } from '../../src/diagram/limits';
import type { Theme, Tone } from '../../src/diagram/names';
import { mix, paletteOf } from '../../src/diagram/scene/palette';
import { FONTS } from '../../src/diagram/text';
import { FAMILY } from '../shared/paint';

const SERIES: Tone[] = ['blue', 'green', 'amber', 'purple', 'teal', 'rose', 'indigo', 'yellow', 'slate', 'gray'];

/** Mermaid in the font and colours of the other pictures. */
export function configFor(theme: Theme = 'light'): InitializeConfig {
  const palette = paletteOf(theme);
  const { ground, card, ink, muted, border } = palette;
  const [blue, amber, slate] = [palette.shades('blue'), palette.shades('amber'), palette.shades('slate')];
  const fontFamily = `"${FAMILY}", sans-serif`;
  return {
    securityLevel: 'strict',
    startOnLoad: false,
    // What a diagram's own front matter may not change: only this font is embedded.
    secure: ['fontFamily', 'altFontFamily', 'imageLabels', 'themeCSS'],
    limits: { maxSourceLength: MAX_MERMAID_CHARACTERS, maxNodes: 500, maxEdges: 500 },
    output: { cssVariables: false },
    theme: theme === 'dark' ? 'dark' : 'default',
    fontFamily,
    themeVariables: {
      ...{ fontFamily, fontSize: `${FONTS.title.px}px`, radius: 10, strokeWidth: 1.3, dropShadow: 'none' },
      ...{ background: ground, edgeLabelBackground: ground, linkLabelBkg: ground },
      ...{ primaryColor: blue.tile, mainBkg: card, primaryBorderColor: mix(blue.line, card, 0.55) },
      ...{ primaryTextColor: ink, textColor: ink, titleColor: ink, lineColor: muted },
      ...{ secondaryColor: palette.shades('green').tile, tertiaryColor: slate.tile, softBorder: border },
      ...{ clusterBkg: blue.wash, clusterBorder: blue.edge, actorBkg: card },
      ...{ noteBkgColor: amber.tile, noteBorderColor: amber.edge, noteTextColor: ink },
      xyChart: { plotColorPalette: SERIES.map((tone) => palette.shades(tone).line).join() },
    },
  };
}
