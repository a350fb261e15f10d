import { InputError } from "../../base/errors.ts";
import { argmax } from "../../math/probability.ts";
import type { Model } from "../contract.ts";

/** The fast model keeps the texts to which it gives at least this probability. See docs/models.md. */
const SURE = 0.6;

/** The fast model answers when it is sure, and the slow one takes the rest. */
export function cascade(name: string, fast: Model, slow: Model, sure = SURE): Model {
  const { classes } = fast.info;
  const width = classes.length;
  const slowClasses = slow.info.classes.map((label) => label.toLowerCase());
  if (slow.info.output !== "probabilities" || [...slowClasses].sort().join() !== [...classes].sort().join()) {
    throw new InputError(
      `The cascade needs a model whose classes are ${classes.join(", ")}, but ${slow.info.name} has ${slow.info.classes.join(", ")}. Use it alone, with --model ${slow.info.name}.`,
    );
  }
  const order = classes.map((label) => slowClasses.indexOf(label));
  const description = `The built-in model where it is at least ${sure * 100}% sure, and ${slow.info.name} elsewhere.`;
  return {
    info: { ...fast.info, name, card: { description } },
    native: slow.native,
    async predict(texts) {
      const { labels, values } = await fast.predict(texts);
      const unsure = [...labels.keys()].filter((row) => labels[row] >= 0 && values[row * width + labels[row]] < sure);
      const second = await slow.predict(unsure.map((row) => texts[row]));
      unsure.forEach((row, at) => {
        if (second.labels[at] < 0) return;
        values.set(
          order.map((label) => second.values[at * width + label]),
          row * width,
        );
        labels[row] = argmax(values, row * width, width);
      });
      return { labels, values };
    },
  };
}
