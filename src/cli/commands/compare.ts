import type { Command } from "commander";
import { compare, compareSchema } from "../../commands/compare.ts";
import { defineMeasuring } from "../training.ts";

export const define = (command: Command) => defineMeasuring(command, compareSchema, compare);
