import { badInput, exitWith } from "../common/failure.ts";
import { listen } from "../common/listen.ts";
import { createLogger } from "../common/logger.ts";
import { isLoopback, localUrl, readSettings } from "../common/settings.ts";
import { onShutdown } from "../common/shutdown.ts";
import { createApp } from "./http/app.ts";

async function main() {
  const settings = readSettings(process.env);
  if (!isLoopback(settings.host))
    throw badInput("ADL_HOST must be a loopback address, since anyone who can connect can write.");
  const logger = createLogger("adl-mcp", settings.logLevel);

  const listener = await listen(settings.host, settings.mcpPort, "ADL_MCP_PORT");
  listener.serve(createApp(settings, logger));
  onShutdown(listener.close);

  logger.info({ url: `${localUrl(settings.host, settings.mcpPort)}/mcp` }, "listening");
  process.send?.("ready");
}

main().catch(exitWith);
