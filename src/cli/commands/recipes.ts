import type { Command } from "commander";
import { recipes, recipesSchema } from "../../commands/recipes.ts";
import { addFlags, type Flags } from "../flags.ts";
import { formatTable, print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, recipesSchema)
    .argument("[recipe]", "a name or a file to check and print, with every default filled in")
    .action(async (choice: string | undefined, { json }: Flags<object>) => {
      const found = await recipes(choice);
      if (choice) printJson(found[0]);
      else if (json) printJson(found.map(({ name, description }) => ({ name, description })));
      else print(formatTable(found.map(({ name, description }) => [name, description])));
    });
}
