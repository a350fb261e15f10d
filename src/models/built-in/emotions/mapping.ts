/**
 * Plutchik's eight emotions, each as the labels of GoEmotions that count towards it. Curiosity and confusion count
 * towards none: its raters gave them to nearly every question.
 */
export const EIGHT_EMOTIONS: Record<string, string[]> = {
  anger: ["anger", "annoyance"],
  anticipation: ["optimism", "desire", "excitement"],
  disgust: ["disgust", "disapproval"],
  fear: ["fear", "nervousness"],
  joy: ["joy", "amusement", "love", "excitement", "gratitude", "pride", "relief"],
  sadness: ["sadness", "grief", "disappointment", "remorse", "embarrassment"],
  surprise: ["surprise", "realization"],
  trust: ["admiration", "approval", "caring"],
};
