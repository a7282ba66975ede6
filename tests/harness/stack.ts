import { bearer, send, stdioDoor } from "./doors.ts";
import { graphqlOrigin, newEnv, startGraphql, startHttp } from "./processes.ts";

/** Resolves to the whole GraphQL response. */
export const graphql = async (env, query, variables = {}) =>
  (await send(`${graphqlOrigin(env)}/graphql`, "POST", { query, variables }, bearer(env))).json();

/** A GraphQL server on an empty store, with the methods of a stdio door. `gql` resolves to the data, or throws. */
export async function startLog(overrides = {}) {
  const env = await newEnv(overrides);
  const [server, door] = await Promise.all([startGraphql(env), stdioDoor(env)]);
  async function gql(query, variables = {}) {
    const { data, errors } = await graphql(env, query, variables);
    if (errors) throw new Error(`${errors[0].extensions.code}: ${errors[0].message}`);
    return data;
  }
  async function clear() {
    for (const { id } of await door.list({ view: "summary" })) await door.delete(id);
  }
  return { ...door, env, server, gql, clear };
}

/** The same, and the MCP HTTP server. */
export async function startStack(overrides = {}) {
  const log = await startLog(overrides);
  return { ...log, http: await startHttp(log.env) };
}
