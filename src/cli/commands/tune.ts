import type { Command } from "commander";
import { tune, tuneSchema } from "../../commands/tune.ts";
import { defineMeasuring } from "../training.ts";

export const define = (command: Command) => defineMeasuring(command, tuneSchema, tune);
