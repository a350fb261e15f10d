import type { Command } from "commander";
import { fuzzyRules, ruleText } from "../../models/families/hybrid/frnn/rules.ts";
import { print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("<model>", "a model trained with --recipe hho-frnn")
    .option("--json", "print every condition of every rule, as JSON")
    .action((model: string, { json }: { json?: boolean }) => {
      const rules = fuzzyRules(model);
      if (json) printJson(rules);
      else for (const rule of rules) print(ruleText(rule));
    });
}
