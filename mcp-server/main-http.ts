import { codeOf, exitWith } from "../common/failure.ts";
import { listen } from "../common/listen.ts";
import { createLogger } from "../common/logger.ts";
import { localUrl, readSettings, type Settings } from "../common/settings.ts";
import { onShutdown } from "../common/shutdown.ts";
import { needsFirstToken } from "../common/tokens.ts";
import { connectBackend } from "./backend/client.ts";
import { ViewerDocument } from "./generated.ts";
import { createApp } from "./http/app.ts";

async function main() {
  const settings = readSettings(process.env);
  if (settings.exposed) await checkClosed(settings);
  const logger = createLogger("adl-mcp", settings.logLevel);

  const listener = await listen(settings.host, settings.mcpPort, "ADL_MCP_PORT");
  listener.serve(createApp(settings, logger));
  onShutdown(listener.close);

  logger.info({ url: `${localUrl(settings.host, settings.mcpPort)}/mcp` }, "listening");
  process.send?.("ready");
}

/** A backend elsewhere may come up later. It is then safe too, since it is told with each call that this server is exposed. */
async function checkClosed(settings: Settings) {
  try {
    await connectBackend(settings).as({}).request(ViewerDocument, {});
  } catch (error) {
    if (settings.graphqlUrl || codeOf(error) === "UNAUTHENTICATED") return;
    throw error;
  }
  throw needsFirstToken();
}

main().catch(exitWith);
