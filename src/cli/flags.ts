// A command's flags, made from its schema. They only convert what was typed: the command's own function checks it.
import { type Command, Option } from "commander";
import { type CommandSchema, flagName, type OptionTraits, traitsOf, unknownOption } from "../base/options.ts";

/** What commander hands to an action: the command's options, and the terminal's own. */
export type Flags<Options> = Options & { json?: boolean };

function setting(text: string, earlier: object | string = {}) {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  return typeof earlier === "string" ? earlier : key ? { ...earlier, [key]: value } : text;
}

/** A flag that is given again adds to its list. What cannot be converted stays text, and is then refused. */
const CONVERSIONS: Partial<Record<NonNullable<OptionTraits["typed"]>, (text: string, earlier: never) => unknown>> = {
  number: (text) => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : text),
  "comma-list": (text, earlier: string[] = []) =>
    [...earlier, ...text.split(",").map((item) => item.trim())].filter(Boolean),
  repeated: (text, earlier: string[] = []) => [...earlier, text],
  "key=value": setting,
};

function flagsOf(name: string, { typed, placeholder, short, help, negated }: OptionTraits): Option[] {
  if (!typed) return [];
  const value = typed === "switch" ? "" : typed === "switch-or-text" ? ` [${placeholder}]` : ` <${placeholder}>`;
  const flag = new Option(`${short ? `-${short}, ` : ""}--${flagName(name)}${value}`, help);
  const convert = CONVERSIONS[typed];
  if (convert) flag.argParser(convert as (text: string, earlier: unknown) => unknown);
  return [...(help ? [flag] : []), ...(negated ? [new Option(`--no-${flagName(name)}`, negated)] : [])];
}

export function addFlags(command: Command, schema: CommandSchema, { json = true } = {}): Command {
  for (const [name, type] of Object.entries(schema.shape)) {
    const traits = traitsOf(type);
    for (const flag of flagsOf(name, traits)) {
      flag.attributeName = () => name;
      command.addOption(flag.helpGroup(traits.group ? `${traits.group}:` : "Options:"));
    }
  }
  if (json) command.addOption(new Option("--json", "print the result as JSON").helpGroup("Options:"));
  return command.configureOutput({
    outputError(message, write) {
      const flag = /^error: unknown option '--([^'=]+)/.exec(message)?.[1];
      const name = flag?.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
      if (name && !Object.hasOwn(schema.shape, name)) throw unknownOption(schema, name);
      write(message);
    },
  });
}
