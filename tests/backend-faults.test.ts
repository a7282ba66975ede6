import { expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { freePort, graphqlOrigin, isUp, mcpOrigin, newEnv, startGraphql, startHttp } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";
import { lossyProxy, stranger } from "./harness/strangers.ts";

const log = await startLog();

async function throughLossyProxy() {
  const { url, seen } = await lossyProxy(graphqlOrigin(log.env));
  return { seen, door: await stdioDoor({ ...log.env, ADL_GRAPHQL_URL: url }) };
}

test("a backend that is down is named and not started, and is used once it is up", async () => {
  const env = await newEnv();
  env.ADL_GRAPHQL_URL = `${graphqlOrigin(env)}/graphql`;
  const [door] = await Promise.all([stdioDoor(env), startHttp(env)]);

  await expect(door.create()).rejects.toThrow(`Cannot reach the GraphQL server at ${env.ADL_GRAPHQL_URL}`);
  expect((await fetch(`${mcpOrigin(env)}/api/entries`)).status).toBe(503);
  expect((await fetch(`${mcpOrigin(env)}/healthz`)).status).toBe(503);

  await startGraphql(env);
  expect(await door.list()).toEqual([]);
  expect(await isUp(mcpOrigin(env))).toBe(true);
});

test("a create whose answer is lost is sent again, and makes one entry", async () => {
  const { door, seen } = await throughLossyProxy();
  const entry = await door.create({ title: "Sent twice" });
  expect(seen).toHaveLength(2);
  expect(await log.search({ title: "Sent twice" })).toEqual([entry]);
});

test.each(["update", "delete"])("an unconfirmed %s is not sent again, and may have happened", async (action) => {
  const { door, seen } = await throughLossyProxy();
  const { id } = await log.create();
  await expect(door[action](id, { title: "New" })).rejects.toThrow(/may have happened/);
  expect(seen).toHaveLength(1);
});

test("a call to a backend that never answers times out", async () => {
  const port = await freePort();
  await stranger(port, () => {});
  const door = await stdioDoor({
    ...log.env,
    ADL_GRAPHQL_URL: `http://127.0.0.1:${port}/graphql`,
    ADL_TIMEOUT_SECONDS: "1",
  });
  await expect(door.list()).rejects.toThrow(/no answer within 1 s/);
  await expect(door.create()).rejects.toThrow(/may have happened/);
});

test("a URL that is not a GraphQL server is named", async () => {
  const port = await freePort();
  await stranger(port);
  const door = await stdioDoor({ ...log.env, ADL_GRAPHQL_URL: `http://127.0.0.1:${port}/` });
  await expect(door.list()).rejects.toThrow(/no GraphQL answer.*ADL_GRAPHQL_URL/);
});
