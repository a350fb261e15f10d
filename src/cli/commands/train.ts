import type { Command } from "commander";
import { train, trainSchema } from "../../commands/train.ts";
import { defineMeasuring } from "../training.ts";

export const define = (command: Command) => defineMeasuring(command, trainSchema, train);
