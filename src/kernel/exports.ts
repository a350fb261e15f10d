// The kernel's functions, as TypeScript sees them. Each is explained where assembly/index.ts takes it from.

/** Where something is in the kernel's memory. */
export type Address = number;
type Flag = boolean | number;
export type Variable = { readonly value: number };

export interface Exports {
  memory: WebAssembly.Memory;
  allocate(bytes: number): Address;
  release(list: Address): void;
  close(opened: Address): void;

  reserve(units: number): void;
  decode(bytes: Address, start: number, end: number, escaping: number): Flag;
  hashText(): number;
  tokenize(): number;
  tokenizeCleaned(isPadded: Flag): number;
  clearTokens(): void;
  hasRoom(units: number): Flag;
  scanText(bytes: Address, length: number): number;
  scanRows(bytes: Address, spans: Address, escaping: number, first: number, end: number): number;
  hashRows(bytes: Address, spans: Address, escaping: number, first: number, end: number): number;
  textStarts: Variable;
  starts: Variable;
  ends: Variable;
  kinds: Variable;
  hashes: Variable;
  codes: Variable;
  codeStarts: Variable;
  clearVocabulary(): void;
  numberTokens(numbers: Address): void;

  openIdentifier(
    prior: Address,
    words: Address,
    costs: Address,
    blocks: Address,
    trigrams: Address,
    cap: number,
    misfits: Address,
  ): Address;
  identifyTexts(identifier: Address, english: Address): number;
  languagesPresent(): number;
  languages: Variable;

  openWordTable(entries: Address, pieceLengths: number, spellOut: Flag, readsStars: Flag): Address;
  read(table: Address, first: number, end: number, skipped: number): void;
  readLength: Variable;
  rows: Variable;
  scopes: Variable;

  openForest(...listsThenWidths: number[]): Address;
  sumLeaves(forest: Address, rows: number, offsets: Address, indices: Address, values: Address, sums: Address): void;

  openNetwork(
    channels: number,
    table: Address,
    head: Address,
    bias: Address,
    maxima: Address,
    logits: Address,
  ): Address;
  writeLogits(network: Address, outputs: number): void;
  writeLogitsOfTexts(network: Address, table: Address, language: number, outputs: number, logits: Address): void;
  hasContent(text: number): Flag;
  classifyTexts(network: Address, table: Address, language: number): number;
  leaveUnscored(language: number): number;
  labels: Variable;
  probabilities: Variable;

  sentenceEnd(first: number): number;
  openLexicon(index: Address, words: Address, vectors: Address, cues: Address): Address;
  readSentence(lexicon: Address, first: number): number;
  useSentence(lexicon: Address, length: number): void;
  sentence: Variable;
  describeToken(at: number): void;
  describeTerm(first: number, end: number): void;
  featureHashes: Variable;
  featureValues: Variable;
  featureCount: Variable;
  vectorWords: Variable;
  vectorValues: Variable;
  vectorCount: Variable;
  openWeights(bits: number, classCount: number, values: Address, vectorWeights: Address, scale: number): Address;
  scoreFeatures(weights: Address, scores: Address, start: number): void;
  bestTags(scores: Address, moves: Address, length: number, tags: Address): Flag;
  scoreTags(weights: Address, scores: Address): void;

  beginCsv(input: Address, length: number, final: Flag, delimiter: number, lineEnd: number): void;
  readRow(start: number, maxCells: number, offsets: Address, base: number): number;
  cellCount: Variable;
  nextRow: Variable;
  innerLines: Variable;
  readOrdinaryRows(
    start: number,
    line: number,
    first: number,
    limit: number,
    width: number,
    maxBytes: number,
    name: Address,
    nameLength: number,
    offsets: Address,
    lines: Address,
  ): number;
  stoppedAt: Variable;
  linesPassed: Variable;
  numberCells(
    bytes: Address,
    offsets: Address,
    column: number,
    stride: number,
    rows: number,
    picks: Address,
    values: Address,
    bounds: Address,
  ): number;
  addProduct(sums: Address, left: Address, right: Address, rows: number, rank: number, columns: number): void;

  findMembers(input: Address, rows: Address, count: number, key: Address, keyLength: number, spans: Address): void;

  findFormulaRow(bytes: Address, offsets: Address, width: number, first: number, count: number): number;
  writeRows(
    count: number,
    firstAdded: number,
    columns: number,
    numbers: Address,
    pieces: Address,
    input: Address,
  ): number;
  output: Variable;
}

/** What the kernel calls for its rare cases. See assembly/host.ts. */
export interface Host {
  describeCharacter(codePoint: number): number;
  respell(start: number, end: number, steps: number): number;
  cleanStretch(address: Address, length: number): void;
  wordRarities(): Address;
}
