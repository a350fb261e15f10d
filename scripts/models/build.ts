// Rebuilds the built-in models: npm run models -- --data DIR [languages] [sentiment] [accurate] [emotions] [aspects]
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { unknownChoice } from "../../src/base/errors.ts";
import { encodeModelFile } from "../../src/base/model-file.ts";
import { once } from "../../src/base/once.ts";
import { packageFile } from "../../src/base/package.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { openAccurate } from "../../src/models/built-in/accurate.ts";
import { openSentiment } from "../../src/models/built-in/sentiment.ts";
import type { ModelInfo } from "../../src/models/contract.ts";
import { dataFolder } from "../data-sets.ts";
import { adapterFile } from "./accurate.ts";
import { buildAspectModel } from "./aspects.ts";
import { calibrationRows, FOREIGN_CALIBRATION, fitCalibration } from "./calibration.ts";
import { modelInfo } from "./cards.ts";
import { loadCorpus } from "./corpus.ts";
import { trainEmotions } from "./emotions.ts";
import { trainEnglish } from "./english/student.ts";
import { englishAliases } from "./english/words.ts";
import { loadEveryday } from "./everyday.ts";
import { wordings } from "./identifier/lanes.ts";
import { fitSpelling } from "./identifier/spelling.ts";
import { identifierTable } from "./identifier/table.ts";
import { prepareLanguages } from "./languages/prepare.ts";
import { trainLanguages } from "./languages/students.ts";
import { measureLanguages } from "./quality.ts";
import { keptStep } from "./steps.ts";
import { englishTexts, forSecondOpinion, isForRoberta } from "./taught-texts.ts";
import { type TeacherName, teacherState } from "./teachers.ts";
import { openTeacher, teacherLogits } from "./teaching.ts";

const ACCURATE_ROWS_PER_CLASS = 400;

const options = { data: { type: "string" }, threads: { type: "string" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const data = dataFolder(values.data);
const threads = Number(values.threads ?? availableParallelism());
const corpus = once(() => loadCorpus(data));
const everyday = once(() => loadEveryday(data));
const taught = once(() => englishTexts(corpus(), everyday().training));
const aliases = once(() => englishAliases(corpus(), everyday().training));
const sources = () => ({ data, corpus: corpus(), everyday: everyday().training, englishAliases: aliases() });

const stateOf = (name: TeacherName) => teacherState(name, corpus(), everyday().training, threads);
const teacher = async (name: TeacherName) => openTeacher(name, await stateOf(name), threads);
const textsOf = (rows: { text: string }[]) => rows.map(({ text }) => text);
const write = (name: string, content: unknown) =>
  writeWhole(packageFile(`assets/${name}.tm`), encodeModelFile(content));
const writeCard = (name: string, info: ModelInfo) =>
  writeWhole(packageFile(`assets/${name}.json`), `${JSON.stringify(info, null, 2)}\n`);

async function englishStudent() {
  const roberta = await teacher("english");
  const forMiniLm = [...taught().filter((row, at) => !isForRoberta(row, at)), ...forSecondOpinion(corpus())];
  const logits = new Map([
    ...(await teacherLogits(await teacher("multilingual"), textsOf(forMiniLm))),
    ...(await teacherLogits(roberta, textsOf(taught().filter(isForRoberta)))),
  ]);
  return trainEnglish({ ...sources(), taught: taught(), logits }, roberta);
}

const BUILDS: Record<string, () => Promise<void>> = {
  async languages() {
    const known = wordings(data, corpus(), everyday().training);
    await write("languages", identifierTable(known, fitSpelling(known)));
  },

  async sentiment() {
    const state = await keptStep("student-english", englishStudent);
    const others = await keptStep("students-other", async () =>
      trainLanguages(await prepareLanguages(sources(), await teacher("multilingual"))),
    );
    const all = openSentiment({ info: modelInfo("sentiment", ["en", ...Object.keys(others)]), state, others });
    const quality = await measureLanguages(all, data, everyday().test);
    const shipped = Object.keys(quality);
    rmSync(packageFile("assets/sentiment"), { recursive: true, force: true });
    for (const code of shipped.slice(1)) {
      await write(`sentiment/${code}`, {
        info: modelInfo("sentiment", [code], { [code]: quality[code] }),
        state: others[code],
      });
    }
    await write("sentiment", { state });
    await writeCard("sentiment-card", modelInfo("sentiment", shipped, quality));
  },

  async accurate() {
    const rows = calibrationRows(corpus());
    const logits = await teacherLogits(await teacher("english"), textsOf(rows));
    const table = Float32Array.from(rows.flatMap(({ text }) => [...(logits.get(text) as Float32Array)]));
    await write("accurate/english", adapterFile(await stateOf("english"), fitCalibration(rows, table)));
    await write("accurate/multilingual", adapterFile(await stateOf("multilingual"), FOREIGN_CALIBRATION.teacher));
    const measured = new Set(everyday().test.map(({ language }) => language));
    await writeCard("accurate/card", modelInfo("accurate", [...new Set(["en", ...measured])]));
    const quality = await measureLanguages(openAccurate({ threads }), data, everyday().test, ACCURATE_ROWS_PER_CLASS);
    await writeCard("accurate/card", modelInfo("accurate", Object.keys(quality), quality));
  },

  emotions: async () =>
    write("emotions", await trainEmotions({ data, englishAliases: aliases(), taught: taught(), threads })),
  aspects: () => buildAspectModel(data),
};

for (const name of positionals.length ? positionals : Object.keys(BUILDS)) {
  if (!Object.hasOwn(BUILDS, name)) throw unknownChoice("built-in model", name, Object.keys(BUILDS));
  await BUILDS[name]();
  console.error(`Built ${name}.`);
}
