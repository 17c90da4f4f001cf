import { hideCode } from '../../markdown/code';

const PART = String.raw`(?:rest|remainder|remaining|existing|previous|original|other|everything else)\b`;
const KEPT = String.raw`(?:unchanged|the same|as before|as is|omitted|continues|goes here|here\W*$)`;
const ENGLISH = String.raw`${PART}.{0,50}\b${KEPT}|^\W*(?:rest|remainder) of (?:the )?\w+\W*$|^\W*(?:unchanged|truncated|same as before)\W*$`;
const KOREAN = String.raw`(?:이하|나머지|기존|이전|이후|원문|원래).{0,20}(?:동일|생략|그대로|유지|같음|같습니다)|^[^가-힣\w]*(?:중략|후략|생략)[^가-힣\w]*$`;
const STANDS_FOR_TEXT = new RegExp(`${ENGLISH}|${KOREAN}`, 'i');

/** An aside in brackets or after dots, or a few words alone. A whole sentence of the post is neither. */
const ASIDE = /^[\s>*_]*(?:[([…]|\.{3}).{0,100}$|^.{0,24}[^.!?\s]\s*$/;

/**
 * A model that is to change one part of a long text tends to write "(rest unchanged)" for the others. Returns such a
 * line if it is new, and text has gone with its coming. In code, writers abridge like that on purpose.
 */
export function abridgementIn(body: string, before: string): string | undefined {
  if (body.length >= before.length) return undefined;
  const held = new Set(before.split('\n').map((line) => line.trim()));
  const lines = hideCode(body).hidden.split('\n');
  return lines
    .find(
      (line) =>
        ASIDE.test(line) &&
        STANDS_FOR_TEXT.test(line) &&
        !line.includes('\u0001') &&
        !line.startsWith('#') &&
        !held.has(line.trim()),
    )
    ?.trim();
}
