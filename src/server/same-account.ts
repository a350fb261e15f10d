// Loopback is shared by every account on a machine, and Linux says which one a connection comes from.
import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";

const TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];
const ROOT = 0;

const portOf = (address = "") => Number.parseInt(address.split(":")[1], 16);

function ownersOf({ localPort, remotePort }: Socket): number[] {
  const lines = TABLES.filter(existsSync).flatMap((table) => readFileSync(table, "latin1").split("\n"));
  return lines
    .map((line) => line.trim().split(/ +/))
    .filter(([, from, to]) => portOf(from) === remotePort && portOf(to) === localPort)
    .map((fields) => Number(fields[7]));
}

const verdicts = new WeakMap<Socket, boolean>();

/** Root can read the files anyway, and relays connections into containers. */
export function isFromAnotherAccount(socket: Socket): boolean {
  const verdict = verdicts.get(socket) ?? ownersOf(socket).some((user) => user !== ROOT && user !== process.getuid?.());
  verdicts.set(socket, verdict);
  return verdict;
}
