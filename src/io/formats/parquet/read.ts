// Parquet as JSON Lines. Loaded on first use.
import { crc32 } from "node:zlib";
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type ColumnMetaData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../../base/errors.ts";
import type { Chunks } from "../../chunks.ts";
import { asJson, ownSpelling, timeParsers } from "./json.ts";

const ROWS_A_CHUNK = 2048;

export interface ParquetFile {
  file: AsyncBuffer;
  metadata: FileMetaData;
  root: SchemaTree;
}

export async function openParquet(path: string): Promise<ParquetFile> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  return { file, metadata, root: parquetSchema(metadata) };
}

export function byteRange({ dictionary_page_offset, data_page_offset, total_compressed_size }: ColumnMetaData) {
  const start = Number(dictionary_page_offset || data_page_offset);
  return [start, start + Number(total_compressed_size)] as const;
}

export function chunksOf(group: RowGroup, column: SchemaTree): ColumnMetaData[] {
  return group.columns.flatMap(({ meta_data }) =>
    meta_data?.path_in_schema[0] === column.element.name ? [meta_data] : [],
  );
}

/** Each value of one column in a row group, as JSON. */
export async function jsonValues(parquet: ParquetFile, group: RowGroup, column: SchemaTree): Promise<Iterator<string>> {
  const { file, metadata, root } = parquet;
  const parsers = { ...DEFAULT_PARSERS, ...timeParsers(column) };
  const { element } = column;
  if (column.children.length || element.repetition_type === "REPEATED") {
    const alone = { ...metadata, row_groups: [group], num_rows: group.num_rows };
    const rows = await parquetReadObjects({
      file,
      metadata: alone,
      columns: [element.name],
      compressors,
      parsers,
      utf8: false,
    });
    return rows.map((row) => asJson(row[element.name])).values();
  }
  // A row group may hold a million texts, and the library would decode them all at once. This takes a page at a time.
  const [chunk] = chunksOf(group, column);
  const reader = { view: new DataView(await file.slice(...byteRange(chunk))), offset: 0 };
  const own = ownSpelling(element);
  const decoder = {
    ...chunk,
    pathInSchema: chunk.path_in_schema,
    element: own ? { ...element, converted_type: undefined, logical_type: undefined } : element,
    schemaPath: [root, column],
    parsers,
    compressors,
    utf8: false,
  };
  const spell = own ? (value: unknown) => (value === null ? "null" : own(value as never)) : asJson;
  return (function* () {
    let dictionary: ReturnType<typeof convert> | undefined;
    while (reader.offset < reader.view.byteLength) {
      const header = parquetHeader(reader);
      const page = new Uint8Array(reader.view.buffer, reader.offset, header.compressed_page_size);
      if (header.crc !== undefined && header.crc >>> 0 !== crc32(page)) throw new Error("a checksum fails");
      const { data = [] } = readPage(reader, header, decoder, dictionary, 0);
      if (header.type === "DICTIONARY_PAGE") dictionary = convert(data, decoder);
      else for (let at = 0; at < data.length; at++) yield spell(data[at]);
    }
  })();
}

export async function* parquetAsJsonLines(path: string, onShare: (share: number) => void): Chunks {
  try {
    const parquet = await openParquet(path);
    const { metadata, root } = parquet;
    const keys = root.children.map(({ element }, at) => `${at ? "," : "{"}${JSON.stringify(element.name)}:`);
    let done = 0;
    for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows > 0)) {
      const columns: Iterator<string>[] = [];
      for (const column of root.children) columns.push(await jsonValues(parquet, group, column));
      for (let left = Number(group.num_rows); left > 0; left -= ROWS_A_CHUNK) {
        const count = Math.min(left, ROWS_A_CHUNK);
        done += count;
        onShare(done / Number(metadata.num_rows));
        yield Buffer.from(jsonLines(keys, columns, count));
      }
    }
  } catch (error) {
    if ("syscall" in (error as Error)) throw error;
    throw new InputError(`The Parquet data is damaged or cut off (${(error as Error).message.split("\n")[0]}).`, {
      cause: error,
    });
  }
}

function jsonLines(keys: string[], columns: Iterator<string>[], count: number): string {
  let lines = "";
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < keys.length; column++) {
      const { done, value } = columns[column].next();
      if (done) throw new Error("a column ends too soon");
      lines += keys[column] + value;
    }
    lines += "}\n";
  }
  return lines;
}
