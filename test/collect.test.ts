import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { numbered, textsIn, until } from "./support/collecting.ts";
import { CLI, scratchFolder, tonemill } from "./support/command.ts";
import { jetstream, mastodon, x } from "./support/services.ts";

const folder = scratchFolder();
const token = "s3cret";

function start(args) {
  const child = spawn(process.execPath, [CLI, ...args], {
    env: { ...process.env, X_BEARER_TOKEN: token, MASTODON_ACCESS_TOKEN: token },
  });
  const run = { child, stdout: "", stderr: "", ended: once(child, "close") };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (data) => (run[name] += data));
  onTestFinished(() => void child.kill("SIGKILL"));
  return run;
}

test.for([
  ["bluesky", jetstream, []],
  ["mastodon", mastodon, []],
  ["x", x, []],
  ["x", x, ["--search"]],
])("%s survives kill -9 with nothing lost or doubled (%$)", async ([name, serve, flags]) => {
  const service = await serve({ token });
  const output = join(folder, `${name}${flags}.jsonl`);
  const args = [
    "collect",
    name,
    "--server",
    service.address,
    "-o",
    output,
    "-k",
    "post",
    "--max-posts",
    "300",
    ...flags,
  ];
  const publish = (count, first) => numbered(count, first).map((text) => service.post(text));
  const paged = name === "mastodon" || flags.length > 0;
  const before = name === "mastodon" ? 40 : 200;
  if (paged) publish(before);
  if (flags.length)
    service.faults.push(
      { body: { data: service.posts.slice(-100).reverse(), meta: { next_token: "1" } } },
      { status: 429 },
    );
  const first = start(args);
  await until(() => paged || service.streams.size);
  if (!paged) publish(before);
  await until(() => textsIn(output).length >= 20 && !service.faults.length);
  first.child.kill("SIGKILL");
  await first.ended;
  publish(300 - before, before);

  const second = start(args);
  expect(await second.ended).toEqual([0, null]);
  expect(textsIn(output).sort()).toEqual(numbered(300).sort());
  const written = readdirSync(folder).filter((file) => file.startsWith(`${name}${flags}.jsonl`));
  expect(written).toHaveLength(2);
  expect(first.stderr + second.stderr + written.map((file) => readFileSync(join(folder, file)))).not.toContain(token);

  const scored = tonemill(["score", output])
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(scored.map((row) => row.text)).toEqual(textsIn(output));
  expect(scored[0]).toHaveProperty("tm_status");
});

test("collect | score - gives each row as it arrives, and passes deletions on", async () => {
  const service = await jetstream();
  const [collector, scorer] = [start(["collect", "bluesky", "--server", service.address]), start(["score", "-"])];
  collector.child.stdout.pipe(scorer.child.stdin);
  await until(() => service.streams.size);
  service.post("I love this");
  await until(() => scorer.stdout.includes('"tm_label":"positive"'));
  service.commit("delete", "I love this");
  await until(() => scorer.stdout.includes('"deleted":true'));
  collector.child.kill("SIGINT");
  expect([await collector.ended, await scorer.ended]).toEqual([
    [0, null],
    [0, null],
  ]);
});
