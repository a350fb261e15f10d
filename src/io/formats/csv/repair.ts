// Reads a line whose quotes break the rules, as its writer most likely meant it.

export interface LenientRow {
  cells: string[];
  /** A cell opened a quote that the line never closed. */
  unclosed: boolean;
}

/** A quoted cell ends only at a quote that stands before a delimiter or the end; any other quote is part of the text. */
export function splitLeniently(line: string, delimiter: string): LenientRow {
  const cells: string[] = [];
  let [unclosed, closable] = [false, true];
  for (let start = 0; start <= line.length; ) {
    const open = skipSpaces(line, start);
    const close = closable && line[open] === '"' ? closingQuote(line, open, delimiter) : -1;
    const next = line.indexOf(delimiter, close < 0 ? start : close);
    const end = next < 0 ? line.length : next;
    if (close >= 0) {
      cells.push(line.slice(open + 1, close).replace(/["\\]"/g, '"'));
    } else {
      cells.push(line.slice(start, end));
      if (line[open] === '"') {
        // The rest of the line has no closing quote either, and searching it again would take quadratic time.
        closable = false;
        unclosed ||= !line.slice(open + 1, end).includes('"');
      }
    }
    start = end + 1;
  }
  return { cells, unclosed };
}

function closingQuote(line: string, open: number, delimiter: string): number {
  let [inner, fallback] = [0, -1];
  for (let at = line.indexOf('"', open + 1); at >= 0; at = line.indexOf('"', at + 1)) {
    const after = line[skipSpaces(line, at + 1)];
    if (after === undefined || after === delimiter) {
      // In `"said "no", twice"` the first such quote closes the inner pair.
      if (inner % 2 === 0 && line[at - 1] !== "\\") return at;
      if (fallback < 0) fallback = at;
    } else if (fallback >= 0 && line[at - 1] === delimiter) {
      break;
    }
    inner++;
  }
  return fallback;
}

function skipSpaces(line: string, from: number): number {
  let at = from;
  while (line[at] === " ") at++;
  return at;
}
