/**
 * The importance of findings that are not ranked by a test. A tested one is below 0.36: a change of 10 points halfway
 * through is about 0.035, and a group with 1% of the posts that is 20 points off is about 0.006.
 */
export const RANK = {
  caution: 1,
  overall: 0.9,
  complaints: 0.8,
  themes: 0.02,
  aspects: 0.015,
  terms: 0.003,
  emotions: 0.0025,
  noDifference: 0.0001,
  inconclusive: 0,
};
