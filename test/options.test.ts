// A wrong, unknown or missing option is the same error through the command, the library and HTTP.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { InputError } from "../src/base/errors.ts";
import { asFlag, flagName } from "../src/base/options.ts";
import { worker } from "../src/commands/worker.ts";
import { fuzzyRules } from "../src/index.ts";
import * as onDemand from "../src/on-demand.ts";
import { scratchFolder, tonemill } from "./support/command.ts";
import { addStudy, postsCsv, startServer } from "./support/serving.ts";

const library = { ...onDemand };
const scratch = scratchFolder();
const output = join(scratch, "out");
// Were a check to let an option through, `collect x` would stop for want of a token, and reach no service.
vi.stubEnv("X_BEARER_TOKEN", "");

/** `needs` holds a right value for each option that must be given. `route` is for those that a study offers. */
const COMMANDS = {
  analyze: { needs: { output }, wrong: { period: "fortnight" }, route: ["PUT", "/analysis"], notOnRoute: "output" },
  score: { wrong: { threads: 0 } },
  inspect: { wrong: { dateOrder: "dym" } },
  train: { wrong: { holdout: 1.5 }, flagsAlsoNeeded: { output } },
  evaluate: { wrong: { seed: -1 } },
  compare: { needs: { recipes: ["svm"] }, wrong: { folds: 1 } },
  tune: { needs: { recipe: "svm" }, wrong: { trials: "many" }, flagsAlsoNeeded: { output } },
  recipes: { input: "svm" },
  reproduce: { input: "hho-frnn", needs: { data: "posts.csv", output }, wrong: { threads: 1.5 } },
  rules: { call: fuzzyRules },
  sample: { needs: { output, size: 20 }, wrong: { size: 1 }, route: ["POST", "/sample"], notOnRoute: "output" },
  estimate: { needs: { labels: "labels.csv" }, wrong: { dateOrder: "dym" } },
  serve: { input: null, wrong: { port: 70_000 } },
  collect: { input: "x", wrong: { maxPosts: 0 } },
  spark: { needs: { output }, wrong: { minGroup: 0 } },
  worker: { input: null, call: worker, wrong: { precision: "fp8" } },
};

let [server, study] = [];
beforeAll(async () => {
  server = await startServer(["--data", join(scratch, "studies")]);
  study = await addStudy(() => server, "posts.csv", postsCsv(30));
  await study.analyze();
});
afterAll(() => server.stop());

const without = (options, name) => Object.fromEntries(Object.entries(options).filter(([key]) => key !== name));

it("covers every command", () => {
  const listed = tonemill(["--help"])
    .stdout.split("Commands:")[1]
    .match(/(?<=^ {2})[a-z]+/gm);
  expect([...Object.keys(COMMANDS), "help"].sort()).toEqual(listed.sort());
});

describe.each(Object.entries(COMMANDS))("%s", (name, command) => {
  const { input = "posts.csv", call = library[name], needs = {}, wrong = {}, route } = command;
  const inputs = input === null ? [] : [input];
  const refusal = async (options) => (async () => call(...inputs, options))().catch((error) => error);
  const cases = [
    ["unknown_option", "noSuchThing", { ...needs, noSuchThing: true }],
    ...Object.keys(wrong).map((option) => ["wrong_option", option, { ...needs, ...wrong }]),
    ...Object.keys(needs).map((option) => ["missing_option", option, without(needs, option)]),
  ];

  it.each(cases)("%s: %s", async (code, option, options) => {
    const error = await refusal(options);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({ code, option });

    const flags = Object.entries({ ...command.flagsAlsoNeeded, ...options }).map(([key, value]) =>
      value === true ? `--${flagName(key)}` : `--${flagName(key)}=${value}`,
    );
    const { status, stderr } = tonemill([name, ...inputs, ...flags]);
    expect([status, stderr]).toEqual([2, `tonemill: ${error.worded(asFlag)}\n`]);

    if (!route || option === command.notOnRoute) return;
    const reply = await study.ask(...route, without(options, command.notOnRoute));
    expect(reply).toMatchObject({ status: 400, body: { code, option, error: error.message } });
  });

  it("checks the type of every option", async () => {
    const schema = (await import(`../src/commands/${name}.ts`))[`${name}Schema`];
    for (const option of Object.keys(schema.shape)) {
      expect(await refusal({ ...needs, [option]: Symbol("wrong") })).toMatchObject({ code: "wrong_option", option });
    }
  });
});

it("names the option that was meant", async () => {
  await expect(library.score("posts.csv", { keyword: ["flu"] })).rejects.toThrow("Did you mean `keywords`?");
});

it("words an option for each interface, and takes no text of the user's for one", () => {
  const error = new InputError((option) => `"\u00000\u0000" needs ${option("dateOrder", "dmy")}.`);
  const { parts } = structuredClone(error.toData());
  expect(new InputError(parts).message).toBe('"\u00000\u0000" needs `dateOrder: "dmy"`.');
  expect(error.worded(asFlag)).toBe('"\u00000\u0000" needs --date-order dmy.');
});
