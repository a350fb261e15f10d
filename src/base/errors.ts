export type ErrorCode =
  | "unknown_option"
  | "missing_option"
  | "wrong_option"
  /** The input can be read in more than one way, and `option` settles which. */
  | "ambiguous_input"
  | "not_found"
  | "bad_input"
  | "over_limit"
  /** The output would replace something that may not be replaced. */
  | "would_overwrite"
  | "in_use";

/** Words an option, by its name in the library, with a value or without: `--date-order dmy`, or `dateOrder: "dmy"`. */
export type OptionWording = (name: string, value?: string | number | boolean) => string;

/** A text that names options. Each interface supplies its own wording of them. */
export type Message = string | ((option: OptionWording) => string);

export interface ErrorDetails {
  /** `bad_input` unless given, or `wrong_option` when an option is at fault. */
  code?: ErrorCode;
  /** The option at fault, or the one that would settle the matter, by its name in the library. */
  option?: string;
  /** Values of that option to choose from. */
  choices?: readonly string[];
  cause?: unknown;
}

/** An `InputError` as plain data, which can pass between threads and processes. */
export interface ErrorData extends Omit<ErrorDetails, "cause"> {
  code: ErrorCode;
  parts: (string | Parameters<OptionWording>)[];
}

export const asLibraryOption: OptionWording = (name, value) =>
  value === undefined ? `\`${name}\`` : `\`${name}: ${JSON.stringify(value)}\``;

function partsOf(message: Message): ErrorData["parts"] {
  if (typeof message === "string") return [message];
  const mentions: Parameters<OptionWording>[] = [];
  // Users' text is part of the message, and must not be able to pass for a mention.
  const mark = `\0${Math.random()}\0`;
  const text = message((...mention) => `${mark}${mentions.push(mention) - 1}${mark}`);
  return text.split(mark).map((part, at) => (at % 2 ? mentions[Number(part)] : part));
}

const joined = (parts: ErrorData["parts"], wording: OptionWording) =>
  parts.map((part) => (typeof part === "string" ? part : wording(...part))).join("");

/**
 * Wrong usage or input. The message says what is wrong, where, and how to fix it; the command exits with status 2.
 *
 * @example
 * await score("posts.csv", { since: "soon" }).catch(({ code, option }) => [code, option]); // ["wrong_option", "since"]
 */
export class InputError extends Error {
  override name = "InputError";
  readonly code: ErrorCode;
  readonly option?: string;
  readonly choices?: readonly string[];
  readonly #parts: ErrorData["parts"];

  constructor(message: Message | ErrorData["parts"], { code, option, choices, cause }: ErrorDetails = {}) {
    const parts = Array.isArray(message) ? message : partsOf(message);
    super(joined(parts, asLibraryOption), cause === undefined ? undefined : { cause });
    this.#parts = parts;
    this.code = code ?? (option ? "wrong_option" : "bad_input");
    this.option = option;
    this.choices = choices;
  }

  /** The message, with its options named as another interface names them. */
  worded(wording: OptionWording): string {
    return joined(this.#parts, wording);
  }

  /** `new InputError(data.parts, data)` makes it an error again. */
  toData(): ErrorData {
    return { code: this.code, option: this.option, choices: this.choices, parts: this.#parts };
  }
}

/** The error for a name outside a fixed list, with the valid choices. */
export function unknownChoice(kind: string, given: string, choices: readonly string[], option?: string): InputError {
  return new InputError(`There is no ${kind} "${given}". Choose from: ${choices.join(", ")}.`, { option, choices });
}
