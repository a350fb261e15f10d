// Multi-label data for a family that knows only one class a row: one yes-or-no model for each label.

import type { Family, Inputs, Predictor, Targets } from "../models/families/family.ts";
import type { RunOptions } from "../models/options.ts";

/** The yes-or-no targets of one label. */
export function targetsOfLabel({ classes, labels, values }: Targets, label: number): Targets {
  const applies = (strongest: number, row: number) =>
    Number(values ? values[row * classes.length + label] >= 0.5 : strongest === label);
  return { classes: ["no", "yes"], multiLabel: false, labels: labels.map(applies) };
}

/** A state is the number 0 or 1 where every training row gave that answer. */
export async function openPerLabel(
  family: Family,
  states: readonly unknown[],
  options: RunOptions,
): Promise<Predictor> {
  const members: (Predictor | number)[] = [];
  for (const state of states) members.push(typeof state === "number" ? state : await family.open(state, options));

  const gather = ({ texts }: Inputs, answers: (Float32Array | number)[]) =>
    new Float32Array(texts.length * answers.length).map((_, at) => {
      const answer = answers[at % answers.length];
      return typeof answer === "number" ? answer : answer[2 * Math.floor(at / answers.length) + 1];
    });
  const predict = async (inputs: Inputs) => {
    const answers = [];
    for (const member of members) answers.push(typeof member === "number" ? member : await member.predict(inputs));
    return gather(inputs, answers);
  };
  if (members.some((member) => typeof member !== "number" && !member.predictSync)) return { predict };
  const answerOf = (member: Predictor | number, inputs: Inputs) =>
    typeof member === "number" ? member : (member as Required<Predictor>).predictSync(inputs);
  return {
    predict,
    predictSync: (inputs) =>
      gather(
        inputs,
        members.map((member) => answerOf(member, inputs)),
      ),
  };
}
