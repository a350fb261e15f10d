// Pretrains the network that stands in for AlexNet, on pictures of CEBaB's restaurant reviews. Takes a minute.
// Usage: tsx scripts/models/alexnet-stand-in.ts [DATA_FOLDER]
import { writeFileSync } from "node:fs";
import { encodeModelFile } from "../../src/base/model-file.ts";
import { packageFile } from "../../src/base/package.ts";
import { POLARITIES } from "../../src/base/polarity.ts";
import { DEFAULT_ENCODER, openPretrained } from "../../src/encoders/pretrained.ts";
import { fitPieceSpace, openPieces, pictureInput, pictureRows } from "../../src/models/families/hybrid/rmdl/pieces.ts";
import { STAND_IN_FILE, type StandIn, standInFeatures } from "../../src/models/families/hybrid/rmdl/stand-in.ts";
import { trainClassifier } from "../../src/tensor/classifier.ts";
import { dense } from "../../src/tensor/layers.ts";
import { dataFolder, readDataSet } from "../data-sets.ts";

const options = { threads: 1, seed: 1 };
const classes: string[] = POLARITIES.filter((polarity) => polarity !== "neutral");
const encoder = await openPretrained(DEFAULT_ENCODER);
const space = await fitPieceSpace(encoder);
const pieces = await openPieces(encoder, space, options);

function labelled(file: string) {
  const reviews = readDataSet(dataFolder(process.argv[2]), file).filter(({ label }) => classes.includes(label));
  const labels = Int32Array.from(reviews, ({ label }) => classes.indexOf(label));
  const texts = reviews.map(({ text }) => text);
  return { rows: pictureRows(pieces, texts), targets: { classes, multiLabel: false, labels } };
}

const { weights, history } = await trainClassifier(
  (graph) => dense(standInFeatures(pictureInput(graph)), "output", classes.length),
  { training: labelled("cebab/train"), validation: labelled("cebab/val") },
  { ...options, epochs: 4, batchSize: 32, optimizer: { name: "adam", learningRate: 0.0005 } },
);
console.table(history);
const convolutions = Object.fromEntries(Object.entries(weights).filter(([name]) => name.startsWith("conv.")));
writeFileSync(packageFile(STAND_IN_FILE), encodeModelFile({ space, weights: convolutions } satisfies StandIn));
