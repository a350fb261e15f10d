// The language identifier's table: naive Bayes over words, as costs in eighths of a nat. The lowest total wins.
import { BLOCK_BITS } from "../../../src/kernel/constants.ts";
import { buildHashTable } from "../../../src/math/hash-table.ts";
import { hashToken } from "../../../src/text/hash.ts";
import { LANES, type Wording } from "./lanes.ts";
import { spellingLogits } from "./spelling.ts";

const WIDTH = LANES.length;
const PER_NAT = 8;
/** No one word settles the matter: it may be a name or a dish. */
const MOST_COST = { listed: 72, unlisted: 40, letter: 12 };
/** English has the benefit of the doubt, and a language with a model has it over one without. */
const PRIOR = { en: 0, es: 18, withModel: 20, other: 34, ms: 56, ca: 44, uk: 46, bg: 50, romanised: 40 };
const LANES_WITH_MODEL = 16;
const WORDS = { all: 150_000, exact: 4000 };
/** A rarer word keeps its costs only for English and its likeliest lanes, so that many words share a row. */
const EXACT_LANES = 3;

const laneOf = (language: string) => LANES.findIndex((members) => members.includes(language));

/** From the first to the last code of a script: the costs of its languages, and of all others. */
const SCRIPTS: [first: number, last: number, costs: Record<string, number>, others: number][] = [
  [0x3000, 0x30ff, { ja: 0, zh: 24 }, 32],
  [0x3400, 0x9fff, { zh: 0, ja: 2 }, 32],
  [0x1100, 0x11ff, { ko: 0 }, 64],
  [0xac00, 0xd7ff, { ko: 0 }, 64],
  // Greek, Armenian, Hebrew, and the scripts of South and South-East Asia, Georgia and Ethiopia.
  [0x380, 0x3ff, { other: 0 }, 56],
  [0x500, 0x5ff, { other: 0 }, 56],
  [0x780, 0x7ff, { other: 0 }, 56],
  [0x980, 0x10ff, { other: 0 }, 56],
  [0x1200, 0x18ff, { other: 0 }, 56],
];

function wordCosts(word: string, wordings: readonly Wording[], spelling: Float32Array): number[] {
  const logits = spellingLogits(spelling, word);
  const best = Math.max(...logits);
  const shares = new Array<number>(WIDTH).fill(0);
  for (const { lane, shares: known, floor } of wordings) {
    shares[lane] = Math.max(shares[lane], (known.get(word) ?? 0) + floor * Math.exp(logits[lane] - best));
  }
  const most = Math.max(...shares);
  const cap = /^[a-z]$/.test(word) ? MOST_COST.letter : MOST_COST.listed;
  return shares.map((share) => Math.min(cap, Math.round(PER_NAT * Math.log(most / share))));
}

function coarse(costs: number[]): number[] {
  const rounded = (cost: number, step: number) => Math.min(MOST_COST.listed, Math.round(cost / step) * step);
  const rest = costs.toSorted((a, b) => a - b)[EXACT_LANES];
  return costs.map((cost, lane) => (cost < rest || lane === 0 ? rounded(cost, 12) : rounded(rest + 12, 24)));
}

/** The commonest words, those of English and then of the languages with a model before others. */
function listedWords(wordings: readonly Wording[]): string[] {
  const worth = new Map<string, number>();
  for (const { lane, shares } of wordings) {
    const weight = lane === 0 ? 60 : lane < LANES_WITH_MODEL ? 4 : 1;
    for (const [word, share] of shares) worth.set(word, Math.max(worth.get(word) ?? 0, weight * share));
  }
  const inScript = (code: number) => SCRIPTS.some(([first, last]) => code >= first && code <= last);
  const ranked = [...worth].filter(([word]) => !inScript(word.charCodeAt(0))).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, WORDS.all).map(([word]) => word);
}

export function identifierTable(wordings: readonly Wording[], spelling: Float32Array) {
  const rows = new Map([[Array(WIDTH).fill(0).join(), 0]]);
  const rowOf = (costs: number[]) => rows.get(costs.join()) ?? rows.set(costs.join(), rows.size).size - 1;
  const entries = listedWords(wordings).map((word, rank) => {
    const costs = wordCosts(word, wordings, spelling);
    return [hashToken(word), rowOf(rank < WORDS.exact ? costs : coarse(costs))] as const;
  });
  const blocks = new Uint16Array(512);
  for (const [first, last, own, others] of SCRIPTS) {
    const costs = Array(WIDTH).fill(others);
    for (const [language, cost] of Object.entries(own)) costs[laneOf(language)] = cost;
    blocks.fill(rowOf(costs), first >> BLOCK_BITS, (last >> BLOCK_BITS) + 1);
  }
  // The reader halves the sum of a word's trigrams.
  const trigrams = Uint8Array.from(spelling, (weight, at) => {
    const best = Math.max(...spelling.subarray(at - (at % WIDTH), at - (at % WIDTH) + WIDTH));
    return Math.min(255, Math.round(2 * PER_NAT * (best - weight)));
  });
  const priorOf = ([language]: string[], lane: number) =>
    PRIOR[language as keyof typeof PRIOR] ?? (lane < LANES_WITH_MODEL ? PRIOR.withModel : PRIOR.other);
  return {
    languages: LANES.map((members) => (members.length === 1 ? members[0] : "")),
    prior: Uint16Array.from(LANES, priorOf),
    words: buildHashTable(entries),
    costs: Uint8Array.from([...rows.keys()].flatMap((costs) => costs.split(",").map(Number))),
    blocks,
    trigrams,
    cap: MOST_COST.unlisted,
  };
}
