// npm run bench [-- SIZE…]: prints the tables of docs/PERFORMANCE.md.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../common/failure.ts";
import { table } from "../markdown-table.ts";
import { newDatabase, startPostgres } from "../postgres.ts";
import { timeCalls } from "./calls.ts";
import { writeFolder } from "./corpus.ts";
import { throughput, timeUnderLoad } from "./load.ts";
import { type Stack, startStack } from "./programs.ts";
import { type Run, targetsTable, timesTable } from "./report.ts";
import { Timings } from "./timings.ts";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
const root = mkdtempSync(join(tmpdir(), "adl-bench-"));
process
  .on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
  .on("SIGINT", () => process.exit(1));

const runs: Run[] = [];
const rates: string[][] = [];

async function addRate(store: string, stack: Stack, size: number) {
  const { get, create } = await throughput(stack, size);
  rates.push([store, get.toFixed(0), create.toFixed(0)]);
}

async function ratePostgres(folder: string, size: number) {
  const postgres = await startPostgres().catch((error) => console.error(`PostgreSQL is left out: ${messageOf(error)}`));
  if (!postgres) return;
  process.on("exit", postgres.remove);
  const stack = await startStack(folder, await newDatabase(postgres.url, ""));
  await stack.adl("import", join(folder, "bench"));
  await addRate("PostgreSQL", stack, size);
  await stack.stop();
  postgres.remove();
}

for (const size of sizes) {
  console.error(`Measuring ${size} entries.`);
  const [folder, timings] = [join(root, String(size)), new Timings()];
  mkdirSync(folder);
  writeFolder(join(folder, "bench"), size);

  const stack = await startStack(folder, join(folder, "adl.db"));
  await timings.time("import", () => stack.adl("import", join(folder, "bench")));
  const grown = await timeCalls(timings, stack, folder, size);
  await timeUnderLoad(timings, stack, folder, grown);
  if (size === 10_000) await addRate("SQLite", stack, size);
  runs.push({ size, timings, megabytes: await stack.stop() });
  if (size === 10_000) await ratePostgres(folder, size);
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
console.log(`\n${timesTable(runs)}`);
if (sizes.includes(10_000)) {
  console.log(`\n${table(["Requests a second, 32 clients", "get", "create"], rates)}\n\n${targetsTable(runs)}`);
}
