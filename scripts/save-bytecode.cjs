// Compiling is much of the time that a small file takes. This runs the command once, and saves what was compiled for it.
const { writeFileSync } = require("node:fs");

const script = require("../dist/tonemill.cjs")();
process.on("exit", () => writeFileSync("dist/score.bytecode", script.createCachedData()));
