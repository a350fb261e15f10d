// A program that follows the released manual keeps working. This needs the repository's history.
import { execFileSync } from "node:child_process";
import { ROOT } from "../support/command.ts";
import { testExamples } from "../support/manual-examples.ts";

const RELEASE = "83b628d";

const git = (...args) => execFileSync("git", args, { cwd: ROOT, encoding: "utf8" });
const pages = git("ls-tree", "-r", "--name-only", RELEASE, "README.md", "docs").match(/^.*\.md$/gm);

/** The changelog's step from `predict` to `score`. */
const upgraded = (code) =>
  code
    .replace("const { labels } = await model.predict(", "const [{ label }] = await model.score(")
    .replace("model.info.classes[labels[0]]", "label");

testExamples(pages, (page) => upgraded(git("show", `${RELEASE}:${page}`)));
