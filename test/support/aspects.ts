const LABELS = { "+": "positive", "-": "negative" };

/** Reads "sharp [screen +]" as a text with its aspects. */
export function marked(line) {
  const aspects = [];
  const text = line.replace(/\[(.*?) ([+-])\]/g, (_, term, sign, at) => {
    const start = at - 4 * aspects.length;
    aspects.push({ term, start, end: start + term.length, label: LABELS[sign] });
    return term;
  });
  return { text, aspects };
}

const TERMS = ["food", "service", "room", "price", "music", "phone"];
const WORDS = { "+": ["good", "great"], "-": ["bad", "awful"] };

/** Sentences whose two terms have opposite polarities, so that only each term's own context tells which is which. */
export function contrasts() {
  return TERMS.flatMap((first, row) =>
    TERMS.filter((other) => other !== first).flatMap((second, column) =>
      ["+-", "-+"].map(([a, b]) =>
        marked(`the [${first} ${a}] is ${WORDS[a][row % 2]} but the [${second} ${b}] is ${WORDS[b][column % 2]}`),
      ),
    ),
  );
}
