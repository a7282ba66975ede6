import type { Settings } from "../../common/settings.ts";
import { reindexStore } from "../../graphql-server/admin.ts";
import { createBackend } from "../../mcp-server/backend/client.ts";
import type { Finding } from "../doctor/finding.ts";
import { checkLog } from "../doctor/log.ts";
import { checkSetUp } from "../doctor/set-up.ts";
import { oneLine, paint, withProgress } from "../terminal.ts";

const COLOURS = { ok: paint.green, warning: paint.yellow, problem: paint.red };

export async function doctor({ json = false, reindex = false }, settings: Settings) {
  const isWorking = (findings: Finding[]) => findings.every(({ level }) => level !== "problem");
  const findings = await withProgress("Checking", async () => {
    if (reindex) await reindexStore(settings);
    const backend = createBackend(settings);
    const setUp = await checkSetUp(settings, backend);
    return isWorking(setUp) ? [...setUp, ...(await checkLog(backend))] : setUp;
  });

  console.log(json ? JSON.stringify({ findings }) : findings.map(describe).join("\n"));
  if (!isWorking(findings)) process.exitCode = 1;
}

function describe(finding: Finding) {
  const { level, check, message } = finding;
  const fix = "fix" in finding ? `\n${" ".repeat(9)}Fix: ${oneLine(finding.fix)}` : "";
  return `${COLOURS[level](level.padEnd(7))}  ${paint.bold(check)}: ${oneLine(message)}${fix}`;
}
