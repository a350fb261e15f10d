// Clusters the sample's passages, and writes a codebook for the clusters that are about something.
import { Random } from "../math/random.ts";
import { sum } from "../math/sum.ts";
import { type Cluster, clusterOf, clustersOf } from "./clusters.ts";
import { type Corpus, isSpecific } from "./corpus.ts";
import { dot } from "./geometry.ts";
import { type Candidate, describe, rankPhrases, topicOf } from "./names.ts";
import { findPhrases } from "./phrases.ts";
import type { Theme } from "./theme.ts";

const COUNT = { fewest: 8, most: 25, passagesEach: 3 };
/** More clusters are made than themes are wanted, since some say the same and some say nothing. */
const SPARE = 1.6;
/** Complaints are often few, and are what people act on. They may weigh up to half of the whole. */
const MOST_COMPLAINT_WEIGHT = 4;
/** Clusters are one theme from this similarity, or from the lower one if their best phrases name the same thing. */
const SAME = { always: 0.88, byName: 0.5 };
/** A cluster of leftovers is far looser than the others. One of praise or blame is mostly vague words. */
const JUNK = { coherence: 0.72, vagueness: 0.36 };

/** A long review counts for more than a short one, but not by its full length. */
function weightsOf({ passages }: Corpus, negative: readonly boolean[]): number[] {
  const lengths = new Map<number, number>();
  for (const { post } of passages) lengths.set(post, (lengths.get(post) ?? 0) + 1);
  const complaints = negative.filter(Boolean).length;
  const boost = Math.max(1, Math.min(MOST_COMPLAINT_WEIGHT, (passages.length - complaints) / complaints));
  return passages.map(({ post }, row) => (negative[row] ? boost : 1) / Math.sqrt(lengths.get(post) as number));
}

function vagueness(corpus: Corpus, { rows }: Cluster): number {
  const words = rows.flatMap((row) => corpus.words[row]);
  const judgements = words.filter(({ key }) => corpus.isJudgement(key)).length;
  return judgements / (judgements + words.filter(({ key }) => corpus.kindOf(key) === "specific").length);
}

/** Joins the likest pair again and again, while it is one theme and more than `fewest` are left. */
function merged(corpus: Corpus, given: Cluster[], ranked: Candidate[][], weights: number[], fewest: number): Cluster[] {
  let clusters = given.map((cluster, at) => ({ ...cluster, topic: ranked[at][0] && topicOf(corpus, ranked[at][0]) }));
  while (clusters.length > fewest) {
    let best = { excess: 0, pair: [] as typeof clusters };
    for (const [at, a] of clusters.entries()) {
      for (const b of clusters.slice(0, at)) {
        const excess = dot(a.centre, b.centre) - (a.topic === b.topic ? SAME.byName : SAME.always);
        if (excess > best.excess) best = { excess, pair: [a, b] };
      }
    }
    const [a, b] = best.pair.sort((a, b) => b.weight - a.weight);
    if (!a) break;
    const joined = { ...clusterOf(corpus, [...a.rows, ...b.rows], weights), topic: a.topic };
    clusters = [...clusters.filter((cluster) => cluster !== a && cluster !== b), joined];
  }
  return clusters;
}

/** `negative` marks the passages that complain. The themes come largest first. */
export async function discoverThemes(
  corpus: Corpus,
  negative: readonly boolean[],
  asked: number | undefined,
  seed: number,
): Promise<Theme[]> {
  const rows = corpus.words.flatMap((words, row) => (isSpecific(corpus, words) ? row : []));
  if (!rows.length) return [];
  const wanted = asked ?? Math.min(COUNT.most, Math.max(COUNT.fewest, Math.round(Math.sqrt(rows.length / 5))));
  const fewest = asked ?? COUNT.fewest;
  const count = Math.min(
    rows.length,
    Math.max(asked ?? 1, Math.min(Math.ceil(SPARE * wanted), Math.round(rows.length / COUNT.passagesEach))),
  );
  const weights = weightsOf(corpus, negative);
  const phrases = findPhrases(corpus, rows.length < 30 * count ? 1 : 2);
  const first = await clustersOf(corpus, rows, weights, count, new Random(seed));
  const clusters = merged(corpus, first, await rankPhrases(corpus, first, phrases, weights), weights, fewest);
  const ranked = await rankPhrases(corpus, clusters, phrases, weights);

  const usual = sum(clusters.map(({ coherence }) => coherence)) / clusters.length;
  const judged = clusters.map((cluster, at) => {
    const covered = new Set(ranked[at].slice(0, 10).flatMap(({ inside }) => inside)).size / cluster.rows.length;
    const isJunk =
      cluster.coherence < JUNK.coherence * usual || vagueness(corpus, cluster) > JUNK.vagueness || covered < 0.15;
    return { cluster, ranked: ranked[at], isJunk, worth: cluster.weight * Math.sqrt(covered) };
  });
  const taken = new Set<string>();
  const found: { theme: Theme; size: number }[] = [];
  for (const { cluster, ranked, isJunk } of judged.sort((a, b) => +a.isJunk - +b.isJunk || b.worth - a.worth)) {
    const full = found.length >= (isJunk ? fewest : wanted);
    const theme = describe(corpus, cluster, ranked, taken);
    if (theme && !full) found.push({ theme, size: cluster.rows.length });
  }
  return found.sort((a, b) => b.size - a.size).map(({ theme }) => theme);
}
