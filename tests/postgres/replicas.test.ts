import { expect, test } from "vitest";
import { newDatabase, startPostgres } from "../../scripts/postgres.ts";
import { stdioDoor } from "../harness/doors.ts";
import { adl, atEnd, freePort, graphqlOrigin, isUp, newEnv, startGraphql, tokenFor } from "../harness/processes.ts";

const postgres = await startPostgres(await freePort());
atEnd(postgres.remove);

/** Two replicas that start together on an empty database. */
async function twoReplicas() {
  const ADL_DATABASE = await newDatabase(postgres.url);
  const envs = [await newEnv({ ADL_DATABASE }), await newEnv({ ADL_DATABASE })];
  for (const env of envs)
    Object.assign(env, { ADL_GRAPHQL_URL: `${graphqlOrigin(env)}/graphql`, ADL_MAX_RESULT_CHARS: "0" });
  const servers = await Promise.all(envs.map(startGraphql));
  return { envs, servers, doors: await Promise.all(envs.map(stdioDoor)) };
}

const winners = async (attempts) => (await Promise.allSettled(attempts)).flatMap(({ value }) => value ?? []);

test("numbers, ifLastEdited, the no-cycle rule and revocations hold across replicas", async () => {
  const { envs, doors } = await twoReplicas();
  const made = await Promise.all(Array.from({ length: 40 }, (_, n) => doors[n % 2].create()));
  expect(new Set(made.map(({ number }) => number)).size).toBe(40);

  const [{ id, lastEdited }] = made;
  expect(
    await winners(made.map((_, n) => doors[n % 2].update(id, { title: `Writer ${n}`, ifLastEdited: lastEdited }))),
  ).toHaveLength(1);
  const supersedeEachOther = made.map((entry, n) => doors[n % 2].update(entry.id, { supersedes: [made[n ^ 1].id] }));
  expect(await winners(supersedeEachOther)).toHaveLength(20);

  const ADL_TOKEN = await tokenFor(envs[0], "ci", "reader");
  const holders = await Promise.all(envs.map((env) => stdioDoor({ ...env, ADL_TOKEN })));
  expect(await winners(holders.map((door) => door.get(id)))).toHaveLength(2);
  await adl(envs[0], "token", "revoke", "ci");
  expect(await winners(holders.map((door) => door.get(id)))).toEqual([]);
});

test("16 writers lose and double nothing while a replica is killed and PostgreSQL restarts", async () => {
  const { envs, servers, doors } = await twoReplicas();
  const [acknowledged, errors] = [[], new Set()];
  const deadline = Date.now() + 60_000;
  let [sent, running] = [0, true];

  async function writer(door) {
    while (running && sent < 20_000 && Date.now() < deadline) {
      try {
        acknowledged.push(await door.create({ title: `Write ${sent++}` }));
      } catch ({ message }) {
        errors.add(message);
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    }
  }
  const writers = Array.from({ length: 16 }, (_, n) => writer(doors[n % 2]));
  async function progress() {
    const enough = acknowledged.length + 40;
    await expect.poll(() => acknowledged.length).toBeGreaterThan(enough);
  }

  await progress();
  await servers[0].stop("SIGKILL");
  await progress();
  await startGraphql(envs[0]);
  await progress();

  postgres.crash();
  await expect.poll(() => [...errors].join()).toContain("The PostgreSQL store");
  expect((await fetch(`${graphqlOrigin(envs[1])}/healthz`)).status).toBe(503);
  postgres.start();
  await progress();
  running = false;
  await Promise.all(writers);

  expect(await Promise.all(envs.map((env) => isUp(graphqlOrigin(env))))).toEqual([true, true]);
  const stored = await doors[0].list();
  const byId = new Map(stored.map((entry) => [entry.id, entry]));
  expect(acknowledged.map(({ id }) => byId.get(id))).toEqual(acknowledged);
  for (const field of ["title", "number"])
    expect(new Set(stored.map((entry) => entry[field])).size).toBe(stored.length);
  for (const message of errors)
    expect(message).toMatch(/Cannot reach the GraphQL server|cannot be reached|may have happened/);
});
