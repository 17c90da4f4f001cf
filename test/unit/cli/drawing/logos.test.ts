// @module-tag slow
import { expect, test } from 'vitest';
import { artworkOf } from '../../../../src/diagram/logos/artwork';
import { LOGOS } from '../../../../src/diagram/logos/sources';
import { THEMES } from '../../../../src/diagram/names';
import { contrast } from '../../../../src/diagram/scene/palette';
import { logoSheets, tileIn } from '../../../support/logo-sheet';
import { bitmapOf, drawn } from '../../../support/svg-renderer';

test('every logo has artwork, made only of what the canvas page can paint', () => {
  const paintable = /^<(path|circle|ellipse|rect|g|defs|linearGradient|radialGradient|stop)$/;
  const others = LOGOS.filter((logo) =>
    artworkOf(logo)
      .markup.match(/<\w+/g)!
      .some((tag) => !paintable.test(tag)),
  );
  expect(others).toEqual([]);
});

test.for(THEMES)('every logo stands out from what is behind it in the %s theme', async (theme) => {
  const faint: string[] = [];
  for (const { logos, drawing } of logoSheets(theme)) {
    const reply = await drawn(drawing);
    expect(reply.findings).toEqual([]);
    const { at } = bitmapOf(reply);
    const colourAt = (x: number, y: number) => `#${(at(x, y) >>> 8).toString(16).padStart(6, '0')}`;
    logos.forEach((logo, index) => {
      const { x, y, side } = tileIn(reply.layout!.nodes[index].box);
      const behind = colourAt(x + 2, y + side / 2);
      let marked = 0;
      for (let down = 7; down < side - 7; down++)
        for (let across = 7; across < side - 7; across++)
          if (contrast(colourAt(x + across, y + down), behind) > 1.5) marked++;
      if (marked < 120) faint.push(`${logo}: ${marked}`);
    });
  }
  expect(faint).toEqual([]);
});
