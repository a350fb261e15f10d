// The flags that several commands share, and parsers for their values.
import { type Command, InvalidArgumentError, Option } from "commander";
import { DATE_ORDERS, INPUT_FORMATS } from "../io/options.ts";

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}

export function decimal(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number, such as 0.2.");
}

/** Splits at commas. A flag that is given again adds to its list. */
export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())].filter(Boolean);
}

/** Adds the flags of `ReadOptions`. */
export function addInputFlags(command: Command): Command {
  return command
    .optionsGroup("Reading (found from the file unless given):")
    .option("--text <column>", "the column of text: a name, a position from 1 or a dotted path")
    .option("--label <column>", "the column of labels")
    .option("--time <column>", 'the column of times, or "none"')
    .option("--place <column>", 'the column of places, or "none"')
    .option("--lat <column>", "the column of latitudes")
    .option("--lon <column>", "the column of longitudes")
    .option("--id <column>", "the column of ids")
    .addOption(new Option("--format <format>", "the input's format").choices(INPUT_FORMATS))
    .option("--encoding <name>", "such as utf-8, utf-16le or windows-1252")
    .option("--delimiter <character>", 'the separator of cells, or "tab"')
    .option("--header", "the first row names the columns")
    .option("--no-header", "the first row is data")
    .option("--sheet <name>", "the sheet of a workbook")
    .addOption(new Option("--date-order <order>", "for dates such as 03/04/2021").choices(DATE_ORDERS))
    .option("--time-zone <zone>", "for periods, and for times that name no zone (default: UTC)")
    .optionsGroup("Options:");
}

export function addModelFlags(command: Command): Command {
  return command
    .option("-m, --model <model>", "a built-in name, a file, a folder or hf:owner/name")
    .option("--device <device>", "where a transformer runs, such as cpu or cuda")
    .addOption(new Option("--precision <precision>", "of a transformer's weights").choices(["fp32", "int8"]));
}

export function addThreadsFlag(command: Command): Command {
  return command.option("--threads <count>", "how many cores to use (default: all)", wholeNumber(1));
}

export function addSeedFlag(command: Command): Command {
  return command.option("--seed <number>", "the same seed gives the same result", wholeNumber(0));
}

export function addJsonFlag(command: Command): Command {
  return command.option("--json", "print the result as JSON");
}
