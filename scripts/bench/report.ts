import { table } from "../markdown-table.ts";
import type { Timings } from "./timings.ts";

export interface Run {
  size: number;
  timings: Timings;
  megabytes: Map<string, number>;
}

const shown = (value: number) => (Number.isNaN(value) ? "" : Number(value.toPrecision(3)).toLocaleString("en"));

export function timesTable(runs: Run[]): string {
  const cell = (timings: Timings, name: string) => {
    const [median, p95] = [shown(timings.median(name)), shown(timings.quantile(name, 0.95))];
    return /^(import|export)$/.test(name) || !median ? median : `${median} (${p95})`;
  };
  const names = [...new Set(runs.flatMap(({ timings }) => timings.names()))].sort();
  const processes = [...(runs[0]?.megabytes.keys() ?? [])].sort();
  return table(
    ["Milliseconds: median (p95)", ...runs.map(({ size }) => `${size.toLocaleString("en")} entries`)],
    [
      ...names.map((name) => [name, ...runs.map(({ timings }) => cell(timings, name))]),
      ...processes.map((name) => [
        `peak MB: ${name}`,
        ...runs.map(({ megabytes }) => shown(megabytes.get(name) ?? Number.NaN)),
      ]),
    ],
  );
}

export function targetsTable(runs: Run[]): string {
  const [mid, large] = [10_000, 100_000].map((size) => runs.find((run) => run.size === size));
  const rows: string[][] = [];
  const atLeast = (name: string, value: number, target: number) =>
    rows.push([name, shown(value), `${target} or more`, value >= target ? "met" : "missed"]);
  const atMost = (name: string, value: number, target: number) =>
    rows.push([name, shown(value), `${target} or less`, value <= target ? "met" : "missed"]);

  if (mid) {
    const { median } = mid.timings;
    for (const [name, target] of Object.entries({
      get: 200,
      "search, one hit": 120,
      create: 120,
      "spawn to initialized": 1.3,
    })) {
      atLeast(`${name}: times as fast as the peer`, median(`peer: ${name}`) / median(name), target);
    }
    atMost("get: times the same query straight to GraphQL", median("get") / median("get, straight to GraphQL"), 2);
    for (const name of ["first 20 for a common word", "governs", "query"])
      atMost(`${name}: times a get`, median(name) / median("get"), 10);
    atLeast("import, per entry: times as fast as a create", (median("create") * mid.size) / median("import"), 3);
  }
  if (mid && large) {
    for (const [name, target] of Object.entries({
      get: 2,
      create: 2,
      "search, one hit": 2,
      governs: 2,
      import: 12,
      export: 12,
    })) {
      atMost(`${name}: growth from 10,000 to 100,000`, large.timings.median(name) / mid.timings.median(name), target);
    }
    atMost("peak MB of any process at 100,000", Math.max(...large.megabytes.values()), 250);
    for (const name of ["get, during an export", "get, during one-letter searches"]) {
      atMost(
        `${name}: p95 over the idle median, at 100,000`,
        large.timings.quantile(name, 0.95) / large.timings.median("get, idle"),
        25,
      );
    }
  }
  return table(["Ratio, at 10,000 entries unless it says otherwise", "Measured", "Target", ""], rows);
}
