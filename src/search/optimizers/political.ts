// Askari, Younas and Saeed (2020), "Political Optimizer".
import { type Agent, better, fittest, type Moves, type Swarm } from "../swarm.ts";

/** A candidate now, and at the election before. */
interface Member {
  now: Agent;
  last: Agent;
}

export function* political(swarm: Swarm): Moves<never> {
  const count = Math.round(Math.sqrt(swarm.size));
  const members = (yield* swarm.populate(count * count)).map((agent) => ({ now: agent, last: agent }));
  const parties = Array.from({ length: count }, (_, party) => members.slice(party * count, (party + 1) * count));
  const seatWinners = () => parties.map((_, seat) => strongest(parties.map((party) => party[seat])));
  for (;;) {
    const winners = seatWinners().map(({ now }) => now.position);
    for (const party of parties) {
      const leader = fittest(party.map(({ now }) => now)).position;
      for (const [seat, member] of party.entries()) {
        const { now, last } = member;
        const improved = now.loss <= last.loss;
        member.last = now;
        member.now = yield now.position.map((x, at) => {
          const afterLeader = campaign(swarm, x, last.position[at], leader[at], improved);
          return campaign(swarm, afterLeader, last.position[at], winners[seat][at], improved);
        });
      }
    }
    switchParties(swarm, parties);

    const parliament = seatWinners();
    for (const [seat, winner] of parliament.entries()) {
      const other = parliament[swarm.otherThan(seat, count)].now.position;
      const step = swarm.signed();
      const own = winner.now;
      winner.now = better(own, yield other.map((x, at) => x + step * Math.abs(x - own.position[at])));
    }
  }
}

/** Moves one coordinate towards `target`, by which of the three values lies between the other two. */
function campaign(swarm: Swarm, x: number, last: number, target: number, improved: boolean): number {
  if ((x - last) * (target - x) >= 0) {
    return improved ? target + swarm.random.uniform() * (target - x) : target + swarm.signed() * Math.abs(target - x);
  }
  if ((target - last) * (x - target) >= 0) {
    return improved ? target + swarm.signed() * Math.abs(target - x) : last + swarm.random.uniform() * (x - last);
  }
  return target + swarm.signed() * Math.abs(target - last);
}

function switchParties(swarm: Swarm, parties: Member[][]): void {
  for (const [index, party] of parties.entries()) {
    for (const seat of party.keys()) {
      if (!swarm.chance(1 - swarm.progress)) continue;
      const rival = parties[swarm.otherThan(index, parties.length)];
      const weakest = rival.reduce((worst, { now }, at) => (now.loss > rival[worst].now.loss ? at : worst), 0);
      [party[seat], rival[weakest]] = [rival[weakest], party[seat]];
    }
  }
}

function strongest(members: Member[]): Member {
  return members.reduce((held, member) => (member.now.loss < held.now.loss ? member : held));
}
