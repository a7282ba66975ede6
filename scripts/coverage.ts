// Runs `npm test`, and fails unless the programs that it starts ran most lines of the source.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { CoverageReport } from "monocart-coverage-reports";

const LOWEST_PERCENT = 90;
const FOLDERS = ["cli", "common", "graphql-server", "mcp-server"];
const raw = resolve("coverage/raw");

rmSync(raw, { recursive: true, force: true });
const tests = spawnSync(process.execPath, [String(process.env.npm_execpath), "test"], {
  stdio: "inherit",
  env: { ...process.env, NODE_V8_COVERAGE: raw },
});
if (tests.status !== 0) process.exit(1);

const report = new CoverageReport({
  outputDir: "coverage/report",
  reports: [["console-details", { metrics: ["lines"], skipPercent: 100 }], "v8"],
  entryFilter: ({ url }) => url.includes("/dist/") && !url.includes("/node_modules/"),
  sourceFilter: (path) => FOLDERS.some((folder) => path.startsWith(`${folder}/`)) && !path.endsWith("generated.ts"),
});
await report.addFromDir(raw);
const percent = Number((await report.generate())?.summary.lines.pct);
rmSync(raw, { recursive: true });

console.log(`Line coverage is ${percent}%; it must be above ${LOWEST_PERCENT}%.`);
process.exitCode = percent > LOWEST_PERCENT ? 0 : 1;
