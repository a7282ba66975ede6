import { expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { graphqlOrigin, newEnv, startGraphql } from "./harness/processes.ts";

test("every acknowledged write survives repeated kills, whole and once", async () => {
  const env = await newEnv({ ADL_MAX_RESULT_CHARS: "0" });
  const log = await stdioDoor({ ...env, ADL_GRAPHQL_URL: `${graphqlOrigin(env)}/graphql` });
  const textOf = (title) => `<${title}> `.repeat(200);
  const acknowledged = [];
  let written = 0;

  async function writeUntilRefused() {
    while (written < 5000) {
      const title = `write ${written++}`;
      acknowledged.push(await log.create({ title, decision: textOf(title) }));
    }
  }

  for (let round = 1; round <= 5; round++) {
    const server = await startGraphql(env);
    const writers = Promise.allSettled(Array.from({ length: 8 }, writeUntilRefused));
    const enough = acknowledged.length + 20;
    await expect.poll(() => acknowledged.length, { interval: round * 3 }).toBeGreaterThan(enough);
    await server.stop("SIGKILL");
    await writers;
  }

  await startGraphql(env);
  const stored = await log.list();
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(stored.map(({ title }) => title)).size).toBe(stored.length);
  for (const entry of stored) {
    expect(entry.decision).toBe(textOf(entry.title));
    expect(await log.search({ decision: `<${entry.title}>` })).toEqual([entry]);
  }
});
