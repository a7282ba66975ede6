import { spawn } from "node:child_process";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../common/failure.ts";
import { packagePath } from "../../common/package.ts";
import { isPostgres, type Settings, userFolders } from "../../common/settings.ts";
import { connectLocal, HungUp } from "./local.ts";

const HANG_UPS_TOLERATED = 5;
const MAX_LOG_BYTES = 10_000_000;

interface Start {
  exited: boolean;
  failure?: Failure;
}

/** Returns a function that connects to the local GraphQL server, starting it when nothing listens. */
export function selfStarting(settings: Settings): () => Promise<Socket> {
  // Shared, so that calls which arrive together start one process.
  let latest: Start | undefined;

  return async () => {
    const deadline = Date.now() + settings.timeoutSeconds * 1000;
    let awaited: Start | undefined;
    let hangUps = 0;
    for (; Date.now() < deadline; await sleep(20)) {
      if (awaited?.failure) throw awaited.failure;
      try {
        const socket = await connectLocal(settings);
        if (socket) return socket;
        if (awaited?.failure) continue;
        if (!latest || latest.exited) latest = start(settings);
        awaited = latest;
      } catch (error) {
        if (!(error instanceof HungUp) || ++hangUps > HANG_UPS_TOLERATED) throw error;
      }
    }
    throw new Failure("UNAVAILABLE", "The GraphQL server did not start in time. Run `adl serve` to see why.");
  };
}

function start(settings: Settings): Start {
  const log = openLog(settings);
  const logStart = fstatSync(log.fd).size;
  const state: Start = { exited: false };

  function onExit(failed: boolean) {
    state.exited = true;
    if (!failed) return;
    const reason = /^Error: (.*)/m.exec(readFrom(log.path, logStart))?.[1] ?? `See ${log.path}.`;
    state.failure = new Failure("UNAVAILABLE", `The GraphQL server could not start. ${reason}`);
  }

  spawn(process.execPath, [packagePath("graphql-server/server.js"), "--self-started"], {
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log.fd, log.fd],
  })
    .on("error", () => onExit(true))
    .on("exit", (code) => onExit(code !== 0))
    .unref();
  closeSync(log.fd);
  return state;
}

/** The server outlives its caller's stderr, so it logs beside the store, or failing that in the user's log folder. */
function openLog({ database }: Settings) {
  const open = (path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    const isFull = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES;
    if (isFull) renameSync(path, `${path}.old`);
    return { path, fd: openSync(path, "a", 0o600) };
  };
  const fallback = join(userFolders.log, "adl.log");
  try {
    return open(isPostgres(database) ? fallback : `${database}.log`);
  } catch {
    return open(fallback);
  }
}

function readFrom(path: string, offset: number) {
  try {
    return readFileSync(path).subarray(offset).toString();
  } catch {
    return "";
  }
}
