// The browser's code reads these too.
export const LARGEST_SAMPLE = 5000;
/** Fewer teach the model little, and cannot show whether it is better. */
export const LEAST_TO_ADAPT = 50;
