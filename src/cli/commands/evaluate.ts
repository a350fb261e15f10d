import type { Command } from "commander";
import { evaluate, evaluateSchema } from "../../commands/evaluate.ts";
import { defineMeasuring } from "../training.ts";

export const define = (command: Command) => defineMeasuring(command, evaluateSchema, evaluate);
