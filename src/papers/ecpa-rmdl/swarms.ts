// The experiments on the vote. They all read the answers of one trained ensemble.
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Tuning } from "../../models/families/hybrid/rmdl/vote.ts";
import { columns } from "../../report/kit/page.ts";
import { claimChart, macroF1Of } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";
import { convergenceChart } from "../stages.ts";
import { type Rates, rateClaims, ratesCharts } from "./figures.ts";
import { type Members, membersOfKind, type Voted, voted } from "./members.ts";

const POPULATIONS = [5, 10, 15, 20, 25];
/** The claims are for the largest population. */
const SWARMS: { name: string; optimizer: Tuning["optimizer"]; claimed?: Rates }[] = [
  { name: "ECPA", optimizer: "ecpa", claimed: [0.902, 0.905, 0.895] },
  { name: "Remora", optimizer: "roa", claimed: [0.855, 0.881, 0.876] },
  { name: "Spider Monkey", optimizer: "smo", claimed: [0.877, 0.878, 0.868] },
  { name: "Coot", optimizer: "coot", claimed: [0.896, 0.886, 0.889] },
  { name: "Political", optimizer: "po", claimed: [0.885, 0.894, 0.893] },
  { name: "Random search", optimizer: "random" },
];

/** Votes with some of the recipe's tuning changed. */
type Trial = (changes: Partial<Tuning>) => Promise<Voted>;

async function swarmsPart(trial: Trial, { iterations }: Tuning): Promise<Part> {
  const swarms = [];
  for (const swarm of SWARMS) {
    const points = [];
    for (const x of POPULATIONS) points.push({ x, ...(await trial({ optimizer: swarm.optimizer, population: x })) });
    swarms.push({ ...swarm, points, ...points[points.length - 1] });
  }
  const [{ x: largest }] = swarms;
  const charts = ratesCharts("By population", "Population", swarms);
  return {
    title: "Swarms",
    tables: [
      {
        title: "Optimizers",
        note: `On the rows of the first table, each with ${largest} agents and ${largest * iterations} evaluations.`,
        claims: swarms.flatMap(({ name, metrics, claimed }) => rateClaims(name, metrics, claimed)),
      },
    ],
    charts: [columns(charts), convergenceChart("Tuning the vote", "Mean squared error", largest * iterations, swarms)],
  };
}

async function votesPart(trial: Trial, byKind: (kind: string) => Metrics): Promise<Part> {
  const results = {
    "Votes tuned by ECPA": (await trial({})).metrics,
    "Votes tuned by random search": (await trial({ optimizer: "random" })).metrics,
    "Output layers tuned by ECPA": (await trial({ tuning: "output-layers" })).metrics,
    "Output layers tuned by random search": (await trial({ tuning: "output-layers", optimizer: "random" })).metrics,
    "Plurality, untuned": (await trial({ tuning: "none" })).metrics,
    "DNNs alone": byKind("dnn"),
    "RNNs alone": byKind("rnn"),
    "CNNs alone": byKind("cnn"),
  };
  const claims = Object.entries(results).map(([name, metrics]) => ({ name, ...macroF1Of(metrics) }));
  const note = "On the rows of the first table. Every search has the same number of evaluations.";
  return {
    title: "Ablation of the reduce step",
    tables: [{ title: "The vote, and the swarm against random search", note, claims }],
    charts: claimChart("Macro F1 by vote", claims),
  };
}

export async function voteParts(lab: Lab, members: Members, tuning: Tuning): Promise<Part[]> {
  const trial: Trial = (changes) => {
    const changed = { ...tuning, ...changes };
    return lab.remember("Tuning the vote", changed, async () => voted(members, changed, lab.seed));
  };
  const byKind = (kind: string) => voted(membersOfKind(members, kind), tuning, lab.seed).metrics;
  return [await swarmsPart(trial, tuning), await votesPart(trial, byKind)];
}
