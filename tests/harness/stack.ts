import { bearer, send, stdioDoor } from "./doors.ts";
import { adl, graphqlOrigin, newEnv, startGraphql, startHttp } from "./processes.ts";

/** Resolves to the whole GraphQL response. */
export const graphql = async (env, query, variables = {}) =>
  (await send(`${graphqlOrigin(env)}/graphql`, "POST", { query, variables }, bearer(env))).json();

/** A GraphQL server on an empty store, with the methods of a stdio door. `gql` resolves to the data, or throws.
 * `prepare` runs before anything starts, and may return more settings. */
export async function startLog(overrides = {}, prepare = undefined) {
  const env = await newEnv(overrides);
  Object.assign(env, await prepare?.(env));
  const [server, door] = await Promise.all([startGraphql(env), stdioDoor(env)]);
  async function gql(query, variables = {}) {
    const { data, errors } = await graphql(env, query, variables);
    if (errors) throw new Error(`${errors[0].extensions.code}: ${errors[0].message}`);
    return data;
  }
  async function clear() {
    for (const { id } of await door.list({ view: "summary" })) await door.delete(id);
  }
  /** Resolves to the exit code and the items of the report. */
  async function importing(...args) {
    const { code, stdout, stderr } = await adl(env, "import", ...args, "--json");
    if (!stdout) throw new Error(stderr);
    const { files } = JSON.parse(stdout);
    return { code, files, outcomes: files.map(({ outcome }) => outcome) };
  }
  return { ...door, env, server, gql, clear, import: importing, adl: (...args) => adl(env, ...args) };
}

/** The same, and the MCP HTTP server. */
export async function startStack(...args) {
  const log = await startLog(...args);
  return { ...log, http: await startHttp(log.env) };
}
