/**
 * Wrong usage or input. The message says what is wrong, where, and how to fix it; the command exits with status 2.
 *
 * @example
 * await score("missing.csv").catch((error) => error instanceof InputError); // true
 */
export class InputError extends Error {
  override name = "InputError";
}

/** The error for a name outside a fixed list, with the valid choices. */
export function unknownChoice(kind: string, given: string, choices: readonly string[]): InputError {
  return new InputError(`There is no ${kind} "${given}". Choose from: ${choices.join(", ")}.`);
}
