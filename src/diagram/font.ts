export const FAMILY = 'Velog Pretendard';

/** Up to this weight text is set in the regular face, and above it in the bold one. */
export const HEAVIEST_REGULAR = 500;

/** From the middle of a line of Pretendard to its baseline, in em. */
export const BASELINE = 0.355;

/** How far a line of Pretendard reaches above and below its baseline, in em. */
export const [ASCENT, DESCENT] = [0.952, 0.241];
