/** GoEmotions' own grouping of its labels as Ekman's six and neutral, on which published figures rest. */
export const EKMAN_GROUPS = {
  anger: ["anger", "annoyance", "disapproval"],
  disgust: ["disgust"],
  fear: ["fear", "nervousness"],
  joy: "joy amusement approval excitement gratitude love optimism relief pride admiration desire caring".split(" "),
  sadness: ["sadness", "disappointment", "embarrassment", "grief", "remorse"],
  surprise: ["surprise", "realization", "confusion", "curiosity"],
  neutral: ["neutral"],
};
