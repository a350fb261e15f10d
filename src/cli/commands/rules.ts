import type { Command } from "commander";
import { fuzzyRules, rulesSchema } from "../../commands/rules.ts";
import { ruleText } from "../../models/families/hybrid/frnn/rules.ts";
import { addFlags, type Flags } from "../flags.ts";
import { print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, rulesSchema)
    .argument("<model>", "a model trained with --recipe hho-frnn")
    .action((model: string, { json }: Flags<object>) => {
      const rules = fuzzyRules(model);
      if (json) printJson(rules);
      else for (const rule of rules) print(ruleText(rule));
    });
}
