/** Far above Velog's 1 MiB, because embedded `data:` images leave the text before it is sent. */
export const MAX_FILE_CHARACTERS = 50_000_000;
export const MAX_PROSE_CHARACTERS = 2_000_000;
export const MAX_FRONT_MATTER_CHARACTERS = 100_000;
export const MAX_FRONT_MATTER_DEPTH = 20;
export const MAX_BLOCK_DEPTH = 100;
export const MAX_IMAGES = 2_000;
export const MAX_DIAGRAMS = 100;
