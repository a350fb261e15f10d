import { InputError } from "../base/errors.ts";

/** No such study, row or file. */
export class Missing extends InputError {
  constructor(message: string) {
    super(message, { code: "not_found" });
  }
}

/** A step out of order, or a change to something that another tab has changed since. */
export class Conflict extends InputError {}
