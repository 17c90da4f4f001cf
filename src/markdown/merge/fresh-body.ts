import { hideCode } from '../code';
import { escapeEdits } from '../hidden/comments';
import { findHiddenText } from '../hidden/hidden-text';
import { KeptTexts } from '../hidden/kept';
import { findImages } from '../images/find';
import { findLinks } from '../links';
import { applyEdits, blankOut } from '../text';
import { tidyBody } from './projection';

/** A body from Velog less its code and hidden text. `%%` hides nothing there. */
export function proseOnVelog(body: string, withoutCode: string): string {
  const { all } = findHiddenText(body.replaceAll('%%', '..'), new KeptTexts());
  return blankOut(withoutCode, all, ' ');
}

/** A body from Velog that is to become a file of its own. It is parsed once, since a backup has thousands. */
export function freshBody(onVelog: string) {
  const body = tidyBody(onVelog);
  const { hidden } = hideCode(body);
  const escapes = escapeEdits(hidden);
  const prose = proseOnVelog(body, hidden);
  const images = findImages(body, prose);
  return {
    images: images.map(({ target }) => target),
    links: findLinks(body, prose).map(({ target }) => target),
    written(pathOf: (address: string) => string | undefined): string {
      const paths = images.flatMap(({ target, ...span }) => {
        const [text, at] = [pathOf(target), body.slice(span.from, span.to).indexOf(target)];
        return text === undefined || at < 0 ? [] : { from: span.from + at, to: span.from + at + target.length, text };
      });
      return applyEdits(body, [...paths, ...escapes]);
    },
  };
}
