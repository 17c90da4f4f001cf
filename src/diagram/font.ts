export const FAMILY = 'Velog Pretendard';

/** Up to this weight text is set in the regular face, and above it in the bold one. */
export const HEAVIEST_REGULAR = 500;

/** From the middle of a line of Pretendard to its baseline, in em. */
export const BASELINE = 0.355;
