import type { Command } from "commander";
import { listRecipes, loadRecipe } from "../../recipes/named.ts";
import { formatTable, print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("[recipe]", "a name or a file to check and print, with every default filled in")
    .option("--json", "print the list as JSON")
    .action(async (choice: string | undefined, { json }: { json?: boolean }) => {
      if (choice) printJson(await loadRecipe(choice));
      else if (json) printJson(listRecipes());
      else print(formatTable(listRecipes().map(({ name, description }) => [name, description])));
    });
}
