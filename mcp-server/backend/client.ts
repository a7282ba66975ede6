import { setTimeout as sleep } from "node:timers/promises";
import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import { bodyTooLarge, MAX_BODY_BYTES } from "../../common/body-limit.ts";
import { codeOf, Failure, type FailureCode, HTTP_STATUS, messageOf } from "../../common/failure.ts";
import type { Settings } from "../../common/settings.ts";
import { exchange, httpModule, type Reply, TimedOut } from "./http.ts";
import { connectLocal, localBackendUrl } from "./local.ts";
import { selfStarting } from "./self-start.ts";

export type Backend = ReturnType<ReturnType<typeof connectBackend>["as"]>;

/** The client of a program that calls with its own token. */
export const createBackend = (settings: Settings) => connectBackend(settings).as({ token: settings.token });

interface Identity {
  token?: string;
  /** More headers for each request. */
  headers?: Record<string, string>;
}

const RETRY_DELAYS_MS = [20, 200];
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$|CERT/;

/** The one GraphQL client. It connects, and starts the local server, only when it is first used. */
export function connectBackend(settings: Settings) {
  const url = settings.graphqlUrl ? new URL(settings.graphqlUrl) : localBackendUrl(settings);
  const address = `${url.origin}${url.pathname}`;
  const timeoutMs = settings.timeoutSeconds * 1000;

  // Idle connections are dropped before the server would drop them, which could catch a write on its way.
  const agent = new (httpModule(url).Agent)({ keepAlive: true, timeout: 30_000 });
  if (!settings.graphqlUrl) {
    const connect = selfStarting(settings);
    agent.createConnection = (_options, done) => {
      connect().then(
        (socket) => done?.(null, socket),
        (error) => done?.(error, undefined as never),
      );
      return undefined;
    };
  }

  const unreachable = (error: unknown) =>
    new Failure(
      "UNAVAILABLE",
      `Cannot reach the GraphQL server at ${address} (${messageOf(error) || codeOf(error)}). Start it with \`adl serve\`, or check ADL_GRAPHQL_URL.`,
    );

  const outcomeUnknown = (error: unknown) =>
    new Failure(
      "UNAVAILABLE",
      `The GraphQL server at ${address} did not confirm the write (${messageOf(error)}). It may have happened: look at the log before you try again.`,
    );

  async function post(
    body: string,
    headers: Record<string, string>,
    isWrite: boolean,
    repeatable: boolean,
  ): Promise<Reply> {
    const options = { method: "POST", agent, headers };
    let mayHaveWritten = false;
    for (let attempt = 0; ; attempt++) {
      try {
        const reply = await exchange(url, options, timeoutMs, body);
        // A proxy's error page says nothing of what the server behind it did.
        if (reply.status >= 500 && !Object(reply.body).errors) throw new Error(`HTTP ${reply.status}`);
        return reply;
      } catch (error) {
        const sent = !(error instanceof Failure || NEVER_CONNECTED.test(codeOf(error)));
        mayHaveWritten ||= isWrite && sent;
        const delay = RETRY_DELAYS_MS[attempt];
        if (sent && repeatable && delay && !(error instanceof TimedOut)) await sleep(delay);
        else if (mayHaveWritten) throw outcomeUnknown(error);
        else throw error instanceof Failure ? error : unreachable(error);
      }
    }
  }

  function as({ token, headers: more }: Identity) {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...more };

    /** Runs an operation. After a broken connection a query is sent again, and a mutation only if `idempotent`. */
    async function request<Result, Variables>(
      operation: DocumentTypeDecoration<Result, Variables>,
      variables: NoInfer<Variables>,
      { idempotent = false } = {},
    ): Promise<Result> {
      const query = String(operation);
      const body = JSON.stringify({ query, variables });
      if (Buffer.byteLength(body) > MAX_BODY_BYTES) throw bodyTooLarge();
      const isWrite = /^\s*mutation/.test(query);

      const reply = await post(body, headers, isWrite, idempotent || !isWrite);
      const { data, errors }: GraphqlResponse<Result> = Object(reply.body);
      const { message, extensions } = errors?.[0] ?? {};
      if (message && reply.status !== 404)
        throw new Failure(knownCode(extensions?.code), message, extensions?.retryAfter);
      if (!data) throw unreachable(`HTTP ${reply.status}, and no GraphQL answer`);
      return data;
    }
    return { request };
  }

  return {
    as,

    /** Throws unless the server is up. This neither starts it nor keeps it alive. */
    async checkHealth() {
      try {
        if (!settings.graphqlUrl) (await connectLocal(settings))?.destroy();
        const { status, body } = await exchange(new URL("healthz", url), { agent: false }, timeoutMs);
        const { service, error } = Object(body);
        if (service !== "adl-graphql") throw new Error(`HTTP ${status}`);
        if (status !== 200) throw new Failure("UNAVAILABLE", String(error));
      } catch (error) {
        throw error instanceof Failure ? error : unreachable(error);
      }
    },
  };
}

interface GraphqlResponse<Data> {
  data?: Data;
  errors?: { message?: string; extensions?: { code?: string; retryAfter?: number } }[];
}

const knownCode = (code = "") => (Object.hasOwn(HTTP_STATUS, code) ? (code as FailureCode) : "INTERNAL_SERVER_ERROR");
