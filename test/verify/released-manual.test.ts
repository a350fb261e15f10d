// A program that follows the released manual keeps working. This needs the repository's history.
import { execFileSync } from "node:child_process";
import { ROOT } from "../support/command.ts";
import { testExamples } from "../support/manual-examples.ts";

const RELEASE = "83b628d";

const git = (...args) => execFileSync("git", args, { cwd: ROOT, encoding: "utf8" });
const pages = git("ls-tree", "-r", "--name-only", RELEASE, "README.md", "docs").match(/^.*\.md$/gm);

testExamples(pages, (page) => git("show", `${RELEASE}:${page}`));
