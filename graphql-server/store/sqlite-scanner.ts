import { Worker } from "node:worker_threads";
import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { packagePath } from "../../common/package.ts";
import type { Db } from "./engine.ts";

/** A read-only connection on a thread of its own, which starts at the first query. SQLite blocks the thread that it runs on. */
export function openScanner(path: string, checkInPlace: () => void): Db {
  let worker: Worker | undefined;
  const waiting: { resolve(result: QueryResult<never>): void; reject(error: unknown): void }[] = [];

  function start() {
    checkInPlace();
    return new Worker(packagePath("dist/sqlite-scanner-thread.js"), {
      workerData: path,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    })
      .on("message", ({ rows, message, code }) => {
        const next = waiting.shift();
        if (rows) next?.resolve({ rows });
        else next?.reject(Object.assign(new Error(message), { code }));
      })
      .on("error", (error) => {
        worker = undefined;
        for (const { reject } of waiting.splice(0)) reject(error);
      });
  }

  const connection: DatabaseConnection = {
    executeQuery: ({ sql, parameters }) =>
      new Promise((resolve, reject) => {
        worker ??= start();
        worker.postMessage({ sql, parameters });
        waiting.push({ resolve, reject });
      }),
    streamQuery() {
      throw new Error("The scanner does not stream.");
    },
  };

  const driver = Object.assign(new DummyDriver(), {
    acquireConnection: async () => connection,
    destroy: async () => void (await worker?.terminate()),
  });
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
