import { Random } from "../../src/math/random.ts";

const CUES = {
  negative: ["awful", "rude", "broken", "hate"],
  neutral: ["monday", "listed", "update", "agenda"],
  positive: ["lovely", "great", "superb", "enjoy"],
};
const FILLERS = "train shop parcel meal phone hotel team visit city order room staff ticket screen driver market".split(
  " ",
);

/** Made-up posts of three classes in turn. Each has two words of its class among four that say nothing. */
export function labelledRows(count, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const [label, cues] = Object.entries(CUES)[row % 3];
    const words = Array.from({ length: 6 }, (_, at) => random.pick(at < 2 ? cues : FILLERS));
    return { text: random.shuffle(words).join(" "), label };
  });
}

export function withShuffledLabels(rows, seed = 1) {
  const labels = new Random(seed).shuffle(rows.map(({ label }) => label));
  return rows.map((row, at) => ({ ...row, label: labels[at] }));
}
