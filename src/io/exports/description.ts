import type { Roles } from "../layout.ts";

/** For each role, the first path that is filled in a row wins. */
export interface KnownExport {
  name: string;
  /** It is recognised when its first rows have all the paths of one of these lists. */
  signs: string[][];
  roles: Roles;
  html?: boolean;
  pieces?: boolean;
  /** Text without this withdraws no post, and need not be parsed to find that out. */
  withdrawalMark?: RegExp;
}

export const under = (parents: string[], paths: string[]) =>
  parents.flatMap((parent) => paths.map((path) => parent + path));
