/** Plutchik's eight emotions, each as the labels of GoEmotions that count towards it. See docs/models.md. */
export const EIGHT_EMOTIONS: Record<string, string[]> = {
  anger: ["anger", "annoyance"],
  anticipation: ["optimism", "desire", "curiosity", "excitement"],
  disgust: ["disgust", "disapproval"],
  fear: ["fear", "nervousness"],
  joy: ["joy", "amusement", "love", "excitement", "gratitude", "pride", "relief"],
  sadness: ["sadness", "grief", "disappointment", "remorse", "embarrassment"],
  surprise: ["surprise", "realization", "confusion"],
  trust: ["admiration", "approval", "caring"],
};

/** Finds the emotions of one text, strongest first. */
export type EmotionFinder = (text: string) => string[];
