/** A generous estimate for the page's font, in pixels: there is no browser to measure with. */
export function textWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text) {
    if (character > "\u2100") width += 1.2;
    else if (/[mwMW%]/.test(character)) width += 0.87;
    else if (/[ijlftr.,:;'’!|() ]/.test(character)) width += 0.31;
    else width += character === character.toLowerCase() ? 0.57 : 0.72;
  }
  return width * fontSize;
}
