// A standalone Spark cluster on loopback, with two executor processes, for tests and the benchmark.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pythonWith } from "./python.ts";

const LOOPBACK = "127.0.0.1";

export interface SparkCluster {
  master: string;
  python: string;
  /** With it, `spark-sql` is found and stays on loopback. */
  env: NodeJS.ProcessEnv;
  /** Settings that give two executors of one core each. */
  conf: string[];
  /** The processes that the cluster has started: executors, and whatever they run. */
  processes(): { pid: number; megabytes: number; command: string }[];
  stop(): Promise<void>;
}

export async function startSparkCluster(folder: string): Promise<SparkCluster> {
  const python = pythonWith("pyspark==4.0.*");
  const home = execFileSync(python, ["-c", "import pyspark; print(pyspark.__path__[0])"], { encoding: "utf8" }).trim();
  const env = {
    ...process.env,
    SPARK_HOME: home,
    SPARK_LOCAL_IP: LOOPBACK,
    SPARK_LOCAL_DIRS: join(folder, "local"),
    SPARK_DAEMON_JAVA_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.master.rest.enabled=false",
    PYSPARK_PYTHON: python,
  };
  const daemons: ChildProcess[] = [];
  const stop = async () => {
    for (const daemon of daemons.reverse()) if (daemon.kill()) await once(daemon, "exit");
  };
  const start = (name: string, args: string[], ready: RegExp) =>
    new Promise<string>((resolve, reject) => {
      const common = ["--host", LOOPBACK, "--port", "0", "--webui-port", "0"];
      const daemon = spawn(join(home, "bin/spark-class"), [`org.apache.spark.deploy.${name}`, ...common, ...args], {
        env,
      });
      daemons.push(daemon);
      let log = "";
      daemon.stdout.resume();
      daemon.stderr.on("data", (more) => {
        log = (log + more).slice(-10_000);
        const found = ready.exec(log);
        if (found) resolve(found[1]);
      });
      daemon.on("error", reject).on("exit", () => reject(new Error(`Spark's ${name} ended:\n${log}`)));
    });

  try {
    const master = await start("master.Master", [], /Starting Spark master at (spark:\S+)\s/);
    const resources = ["--cores", "2", "--memory", "2g", "--work-dir", join(folder, "work")];
    await start("worker.Worker", [...resources, master], /(Successfully registered)/);
    const conf = [
      "spark.executor.cores=1",
      "spark.executor.memory=1g",
      "spark.cores.max=2",
      "spark.scheduler.minRegisteredResourcesRatio=1",
      "spark.ui.enabled=false",
      `spark.driver.host=${LOOPBACK}`,
    ].flatMap((setting) => ["--conf", setting]);
    return { master, python, env, conf, stop, processes: () => descendantsOf(daemons[1].pid as number) };
  } catch (error) {
    await stop();
    throw error;
  }
}

function descendantsOf(ancestor: number) {
  const table = execFileSync("ps", ["-eww", "-o", "pid=,ppid=,rss=,args="], { encoding: "utf8", maxBuffer: 1 << 26 });
  const all = Array.from(table.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+) (.*)$/gm), ([, pid, parent, kilobytes, command]) => {
    return { pid: Number(pid), parent: Number(parent), megabytes: Number(kilobytes) / 1024, command };
  });
  const family = new Set([ancestor]);
  for (const pid of family) for (const child of all) if (child.parent === pid) family.add(child.pid);
  return all.filter(({ pid }) => pid !== ancestor && family.has(pid));
}
