export interface Place {
  /** ISO 3166 alpha-2. */
  readonly country: string;
  /** The state or province, by its English name. */
  readonly region?: string;
  readonly lat?: number;
  readonly lon?: number;
}

export const CELL_DEGREES = 0.5;
const CELL_COLUMNS = 360 / CELL_DEGREES + 1;

/** Points are only ever counted by the cell of a fixed grid that they fall in. */
export function cellOf(lat: number, lon: number): number {
  return Math.floor((lat + 90) / CELL_DEGREES) * CELL_COLUMNS + Math.floor((lon + 180) / CELL_DEGREES);
}

/** The south-western cell of the square of `degrees` that holds `cell`. */
export function coarserCell(cell: number, degrees: number): number {
  const { lat, lon } = cellCentre(cell);
  return cellOf(Math.floor(lat / degrees) * degrees, Math.floor(lon / degrees) * degrees);
}

/** The centre of the square of `degrees` whose south-western cell is `cell`. */
export function cellCentre(cell: number, degrees = CELL_DEGREES): { lat: number; lon: number } {
  return {
    lat: Math.floor(cell / CELL_COLUMNS) * CELL_DEGREES - 90 + degrees / 2,
    lon: (cell % CELL_COLUMNS) * CELL_DEGREES - 180 + degrees / 2,
  };
}

let countryNames: Intl.DisplayNames | undefined;

export function countryName(code: string): string {
  countryNames ??= new Intl.DisplayNames("en", { type: "region", style: "long" });
  return countryNames.of(code)?.replace(/ SAR China$/, "") ?? code;
}
