// Jia, Peng and Lang (2021), "Remora optimization algorithm".
import type { Moves, Swarm } from "../swarm.ts";

const REMORA_FACTOR = 0.1;

export function* remora(swarm: Swarm): Moves<never> {
  const { random } = swarm;
  const agents = yield* swarm.populate();
  const ridesWhale = agents.map(() => swarm.chance(0.5));
  for (;;) {
    for (const [index, { position: last }] of agents.entries()) {
      const best = swarm.best.position;
      let ridden: number[];
      if (ridesWhale[index]) {
        const turn = 1 - random.uniform() * (2 + swarm.progress);
        const spiral = Math.exp(turn) * Math.cos(2 * Math.PI * turn);
        ridden = best.map((b, at) => b + Math.abs(b - last[at]) * spiral);
      } else {
        const other = random.pick(agents).position;
        const pull = random.uniform();
        ridden = best.map((b, at) => b - ((pull * (b + other[at])) / 2 - other[at]));
      }
      const host = yield ridden;

      const attempt = yield host.position.map((x, at) => x + random.normal() * (x - last[at]));
      if (attempt.loss < host.loss) {
        agents[index] = attempt;
        ridesWhale[index] = swarm.chance(0.5);
      } else {
        const feed = 2 * (1 - swarm.progress) * swarm.signed();
        agents[index] = yield host.position.map((x, at) => x + feed * (x - REMORA_FACTOR * best[at]));
      }
    }
  }
}
