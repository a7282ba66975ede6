import { expect, test } from "vitest";
import { adl, newEnv, writeFiles } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";
import { stranger } from "./harness/strangers.ts";

async function complaints(env) {
  const { code, stdout } = await adl(env, "doctor", "--json");
  const found = JSON.parse(stdout).findings.filter(({ level }) => level !== "ok");
  for (const { fix } of found) expect(fix).toMatch(/\w/);
  return { code, ...Object.fromEntries(found.map(({ check, message }) => [check, message])) };
}

test("a new set-up has nothing to complain of", async () => {
  expect(await complaints(await newEnv())).toEqual({ code: 0 });
});

test("a taken port is found, with the backend that it keeps from starting", async () => {
  const env = await newEnv();
  await stranger(env.ADL_GRAPHQL_PORT);
  const port = expect.stringContaining(env.ADL_GRAPHQL_PORT);
  expect(await complaints(env)).toEqual({ code: 1, ports: port, backend: port });
});

test("each weakness of a log is found, with its entries", async () => {
  const log = await startLog();
  const record = (status) => `# Title\n\nStatus: ${status}\nDate: 2020-01-01\n\n## Context\n\nText.\n`;
  const folder = writeFiles({
    "0001-a.md": record("superseded"),
    "0002-b.md": record("proposed"),
    "0002-c.md": record("rejected"),
  });
  await log.import(folder, "--project", "p", "--fact-sheet", "Order Service");
  const { id } = await log.create({ status: "Approved", factSheets: ["Order Services"] });
  await log.update(id, { title: "Edited" });
  await log.create();

  expect(await complaints(log.env)).toEqual({
    code: 0,
    "duplicate numbers": expect.stringMatching(/^p\/ADR-2 /),
    "superseded with no successor": "p/ADR-1.",
    "proposals older than 90 days": "p/ADR-2.",
    "edited since approval": "ADR-1.",
    "no fact sheet": "ADR-2.",
    "near-duplicate fact sheets": '"Order Service" and "Order Services".',
  });
});
