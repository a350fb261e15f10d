const MOST_LISTED = 12;
const LONGEST_QUOTED = 40;

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(names: readonly string[]): string {
  const quoted = names.slice(0, MOST_LISTED).map((name) => `"${name.slice(0, LONGEST_QUOTED)}"`);
  return quoted.join(", ") + (names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "");
}
