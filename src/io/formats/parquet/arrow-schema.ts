// pandas and Polars keep zones, durations and categories in an Arrow schema inside the file, and ignore one that does
// not list every column. This adds columns to it (Arrow's Schema.fbs and Message.fbs).
import { Builder, ByteBuffer } from "flatbuffers";
import type { Field } from "./schema.ts";

/** A continuation mark, and the message's length. */
const PREFIX_BYTES = 8;
const SCHEMA_MESSAGE = 1;
const DOUBLE_PRECISION = 2;
const TYPE_IDS = { INTEGER: 2, BIGINT: 2, DOUBLE: 3, VARCHAR: 5, JSON: 5, BOOLEAN: 6, list: 12, struct: 13 };

/** `kept` are the indexes of the columns that stay. Both schemas are in base 64. */
export function extendArrowSchema(encoded: string, kept: number[], added: Field[]): string {
  const whole = Buffer.from(encoded, "base64");
  const bytes = whole.subarray(whole.readInt32LE() === -1 ? PREFIX_BYTES : 4);
  const old = new ByteBuffer(bytes);
  const slot = (table: number, index: number) => {
    const offset = old.__offset(table, 4 + 2 * index);
    return offset && table + offset;
  };
  const message = old.__indirect(0);
  const schema = old.__indirect(slot(message, 2));

  // The old message is kept whole, and the new one points into it. A builder counts offsets from its end.
  const builder = new Builder();
  builder.prep(8, bytes.length);
  for (let at = bytes.length - 1; at >= 0; at--) builder.writeInt8(bytes[at]);
  const start = builder.offset();
  const oldFields = kept.map((index) => start - old.__indirect(old.__vector(slot(schema, 1)) + 4 * index));
  const fields = vectorOf(builder, [...oldFields, ...added.map((field) => buildField(builder, field))]);

  builder.startObject(3);
  builder.addFieldOffset(1, fields, 0);
  if (slot(schema, 2)) builder.addFieldOffset(2, start - old.__indirect(slot(schema, 2)), 0);
  const newSchema = builder.endObject();
  builder.startObject(3);
  builder.addFieldInt16(0, old.readInt16(slot(message, 0)), 0);
  builder.addFieldInt8(1, SCHEMA_MESSAGE, 0);
  builder.addFieldOffset(2, newSchema, 0);
  builder.finish(builder.endObject());

  const built = builder.asUint8Array();
  const prefix = Buffer.alloc(PREFIX_BYTES, 0xff);
  prefix.writeInt32LE(built.length, 4);
  return Buffer.concat([prefix, built]).toString("base64");
}

function vectorOf(builder: Builder, offsets: number[]): number {
  builder.startVector(4, offsets.length, 4);
  for (const offset of offsets.toReversed()) builder.addOffset(offset);
  return builder.endVector();
}

function buildField(builder: Builder, { name, kind, children }: Field): number {
  const members = vectorOf(
    builder,
    children.map((child) => buildField(builder, child)),
  );
  const label = builder.createString(name);
  builder.startObject(2);
  if (kind === "DOUBLE") builder.addFieldInt16(0, DOUBLE_PRECISION, 0);
  if (kind === "INTEGER" || kind === "BIGINT") {
    builder.addFieldInt32(0, kind === "INTEGER" ? 32 : 64, 0);
    builder.addFieldInt8(1, Number(true), 0);
  }
  const type = builder.endObject();
  const nullable = Number(true);
  builder.startObject(6);
  builder.addFieldOffset(0, label, 0);
  builder.addFieldInt8(1, nullable, 0);
  builder.addFieldInt8(2, TYPE_IDS[kind], 0);
  builder.addFieldOffset(3, type, 0);
  builder.addFieldOffset(5, members, 0);
  return builder.endObject();
}
