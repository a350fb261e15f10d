export const INPUT_FORMATS = ["csv", "tsv", "jsonl", "json", "lines", "fasttext"] as const;
export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

/** Each names a column: by name in any case, by position from 1, or by dotted path. `none` leaves the role empty. */
export interface ColumnOptions {
  text?: string;
  label?: string;
  time?: string;
  place?: string;
  lat?: string;
  lon?: string;
  id?: string;
}

/**
 * How to read a table. Whatever is left out is found from the file.
 *
 * @example
 * await inspect("survey.csv", { text: "Any other comments?", dateOrder: "dmy" });
 */
export interface ReadOptions extends ColumnOptions {
  /** Parquet, xlsx, gzip and zstd are always known by their first bytes. */
  format?: (typeof INPUT_FORMATS)[number];
  encoding?: string;
  /** One ASCII character, or `tab`. */
  delimiter?: string;
  /** Whether the first row holds the names of the columns. */
  header?: boolean;
  /** A sheet of a workbook, by name or position from 1. */
  sheet?: string;
  dateOrder?: DateOrder;
  /** The IANA zone of times that name none. The default is UTC. */
  timeZone?: string;
}
