import { memoized } from '../memoized';
import type { Outline } from '../outline';
import type { Translation } from './pass';

const KOREAN = new Map(
  Object.entries({
    참고: 'note message notice',
    정보: 'info',
    팁: 'tip',
    힌트: 'hint',
    중요: 'important',
    경고: 'warning',
    주의: 'caution attention',
    위험: 'danger',
    오류: 'error',
    실패: 'failure fail missing',
    버그: 'bug',
    성공: 'success',
    완료: 'check done',
    요약: 'abstract summary tldr',
    '할 일': 'todo',
    질문: 'question help faq',
    예시: 'example',
    인용: 'quote cite',
    자세히: 'details',
  }).flatMap(([label, kinds]) => kinds.split(' ').map((kind) => [kind, label] as const)),
);

export const CALLOUT_KINDS = [...KOREAN.keys()];

/** A Korean post about programming has many English words, and a syllable says more than a letter. */
const isKorean = memoized(({ prose }: Outline) => {
  const text = prose.slice(0, 20_000).replace(/\]\([^()\n]*\)|https?:\S*|<[^<>]*>|\[!\w*\]|:::.*/g, '');
  const count = (words: RegExp) => text.match(words)?.length ?? 0;
  return count(/[가-힣\u1100-\u11ff]+/g) * 5 > count(/[a-z]{2,}/gi);
});

/** It goes into the post, so it follows the post's language and not the editor's. One that Velog has in English stays so. */
export function labelOf(kind: string, outline: Outline, { held, withoutDialects }: Translation): string {
  const english = kind.charAt(0).toUpperCase() + kind.slice(1).toLowerCase();
  const korean = KOREAN.get(kind.toLowerCase());
  const isKept = withoutDialects || (held && !held.predatesDialects && englishLabels(held).has(english));
  return korean && !isKept && isKorean(outline) ? korean : english;
}

const englishLabels = memoized(
  ({ body }: { body: string }) => new Set(body.match(/(?<=> ?\*\*)[A-Z][a-z]+(?=\*\*$)|(?<=#### )Details$/gm)),
);
