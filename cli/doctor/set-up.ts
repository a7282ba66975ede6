import { counted } from "../../common/counted.ts";
import { codeOf, messageOf } from "../../common/failure.ts";
import { listen } from "../../common/listen.ts";
import { localUrl, type Settings } from "../../common/settings.ts";
import { inspectStore } from "../../graphql-server/admin.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import { exchange } from "../../mcp-server/backend/http.ts";
import { ViewerDocument } from "../../mcp-server/generated.ts";
import type { Finding } from "./finding.ts";

export async function checkSetUp(settings: Settings, backend: Backend): Promise<Finding[]> {
  const local = settings.graphqlUrl
    ? []
    : [await checkPort(settings, settings.graphqlPort, "ADL_GRAPHQL_PORT", "adl-graphql")];
  return [
    checkNode(),
    ...local,
    await checkPort(settings, settings.mcpPort, "ADL_MCP_PORT", "adl-mcp"),
    ...(await checkStore(settings).catch((error) => [problem("store", error)])),
    await backend.request(ViewerDocument, {}).then(
      (): Finding => ({ check: "backend", level: "ok", message: "The GraphQL server answers." }),
      (error) => problem("backend", error),
    ),
  ];
}

/** Our errors give the cause in their first sentence, and the fix after it. */
function problem(check: string, error: unknown): Finding {
  const [message = "", ...fix] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
  return {
    check,
    level: "problem",
    message,
    fix: fix.join(" ") || `Look into ${codeOf(error) || "the error"}, and run this again.`,
  };
}

function checkNode(): Finding {
  const found = { check: "node", message: `Node is ${process.version}.` };
  return Number.parseInt(process.versions.node, 10) >= 20
    ? { ...found, level: "ok" }
    : { ...found, level: "problem", fix: "Install Node 20 or later." };
}

async function checkPort({ host }: Settings, port: number, setting: string, service: string): Promise<Finding> {
  try {
    await (await listen(host, port, setting)).close();
    return { check: "ports", level: "ok", message: `Port ${port} is free.` };
  } catch (error) {
    const reply = await exchange(new URL("/healthz", localUrl(host, port)), { agent: false }, 3000).catch(
      () => undefined,
    );
    if (Object(reply?.body).service === service)
      return { check: "ports", level: "ok", message: `ADL is on port ${port}.` };
    // Whether that keeps the backend from answering is the last check's to say.
    return { fix: "", ...problem("ports", error), level: "warning" };
  }
}

async function checkStore(settings: Settings): Promise<Finding[]> {
  const store = await inspectStore(settings);
  if (!store) return [{ check: "store", level: "ok", message: `There is no store at ${settings.database} yet.` }];
  const { name, damage, unindexed } = store;
  return [
    damage?.length
      ? {
          check: "store",
          level: "problem",
          message: `${name} is damaged: ${damage.join("; ")}`,
          fix: "Run `adl restore FILE` with a backup.",
        }
      : { check: "store", level: "ok", message: `${name} ${damage ? "is intact" : "answers"}.` },
    unindexed > 0
      ? {
          check: "index",
          level: "problem",
          message: `Searches miss ${counted(unindexed, "entry", "entries")}.`,
          fix: "Run `adl doctor --reindex`.",
        }
      : { check: "index", level: "ok", message: "Every entry is indexed." },
  ];
}
