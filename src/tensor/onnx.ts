// The few messages of onnx.proto that a graph needs, written as protobuf. The numbers are that file's field numbers.

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 };
export type ElementType = keyof typeof ELEMENT_TYPES;
export type Data = Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array;

/** A fixed size, or the name of one that varies between runs, such as "batch". */
export type Dim = number | string;

export interface Value {
  readonly name: string;
  readonly type: ElementType;
  readonly shape: readonly Dim[];
}

export interface Body {
  nodes: Node[];
  inputs: readonly Value[];
  outputs: readonly Value[];
}

/** Plain numbers are integers. */
export type Attribute = number | readonly number[] | string | { float: number } | { strings: string[] } | Body;

export interface Node {
  /** Operators outside the standard carry their domain, as in `com.microsoft.Gelu`. */
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes: Record<string, Attribute>;
}

export interface Constant extends Value {
  data: Data;
}

const IR_VERSION = 8;
const OPERATOR_SETS = { "": 17, "com.microsoft": 1 };

/** Kept as pieces until the end, so that weights are copied once however deep they lie. */
type Pieces = Uint8Array[];

function varint(value: number): Uint8Array {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

const bytesOf = (data: Data) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
const integer = (field: number, value: number): Pieces => [varint(field * 8), varint(value)];
const float = (field: number, value: number): Pieces => [varint(field * 8 + 5), bytesOf(Float32Array.of(value))];
const text = (field: number, value: string) => message(field, [[Buffer.from(value)]]);

function message(field: number, fields: Pieces[]): Pieces {
  const pieces = fields.flat();
  return [varint(field * 8 + 2), varint(pieces.reduce((sum, piece) => sum + piece.length, 0)), ...pieces];
}

export const isBody = (value: Attribute): value is Body => typeof value === "object" && "nodes" in value;

function attributeFields(value: Attribute): Pieces[] {
  if (typeof value === "number") return [integer(20, 2), integer(3, value)];
  if (typeof value === "string") return [integer(20, 3), text(4, value)];
  if ("float" in value) return [integer(20, 1), float(2, value.float)];
  if ("strings" in value) return [integer(20, 8), ...value.strings.map((each) => text(9, each))];
  if (isBody(value)) return [integer(20, 5), message(6, graphFields(value, []))];
  return [integer(20, 7), ...value.map((each) => integer(8, each))];
}

function nodeFields({ operator, inputs, outputs, attributes }: Node): Pieces[] {
  const dot = operator.lastIndexOf(".");
  return [
    ...inputs.map((name) => text(1, name)),
    ...outputs.map((name) => text(2, name)),
    text(4, operator.slice(dot + 1)),
    text(7, operator.slice(0, Math.max(dot, 0))),
    ...Object.entries(attributes).map(([name, value]) => message(5, [text(1, name), ...attributeFields(value)])),
  ];
}

function valueFields({ name, type, shape }: Value): Pieces[] {
  // Varying sizes go unnamed: the runtime would otherwise share buffers on the strength of a name alone.
  const dims = shape.map((dim) => message(1, typeof dim === "number" ? [integer(1, dim)] : []));
  return [text(1, name), message(2, [message(1, [integer(1, ELEMENT_TYPES[type]), message(2, dims)])])];
}

function constantFields({ name, type, shape, data }: Constant): Pieces[] {
  const dims = shape.map((dim) => integer(1, Number(dim)));
  return [...dims, integer(2, ELEMENT_TYPES[type]), text(8, name), message(9, [[bytesOf(data)]])];
}

function graphFields({ nodes, inputs, outputs }: Body, constants: Constant[]): Pieces[] {
  return [
    ...nodes.map((node) => message(1, nodeFields(node))),
    text(2, "tonemill"),
    ...constants.map((constant) => message(5, constantFields(constant))),
    ...inputs.map((input) => message(11, valueFields(input))),
    ...outputs.map((output) => message(12, valueFields(output))),
  ];
}

export function encodeOnnx(body: Body, constants: Constant[]): Uint8Array {
  const sets = Object.entries(OPERATOR_SETS).map(([name, version]) => message(8, [text(1, name), integer(2, version)]));
  return Buffer.concat([integer(1, IR_VERSION), ...sets, message(7, graphFields(body, constants))].flat());
}
