// Settings under which the recipes that download a pretrained network run offline, and in seconds.
import { encoderFixture } from "./encoder-parity.ts";

export const TINY_ENCODER = encoderFixture("tiny-bert");

export const TINY_RMDL = {
  encoder: TINY_ENCODER,
  resnet: encoderFixture("tiny-resnet"),
  alexnetStandIn: false,
  membersPerKind: 1,
  widthShare: 0.06,
  dimensions: 8,
  maxTokens: 24,
  epochs: 4,
  learningRate: 0.02,
  iterations: 8,
};

/** As `withSettings` takes them. */
export const asPaths = (model) =>
  Object.fromEntries(Object.entries(model).map(([key, value]) => [`model.${key}`, value]));
