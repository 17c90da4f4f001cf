/** The attribute that holds the line of the body at which an element starts. */
export const LINE = 'data-line';
