// The thread behind sqlite-scanner.ts. It answers queries in the order that they come.
import { parentPort, workerData } from "node:worker_threads";
import Database from "better-sqlite3";
import { codeOf, messageOf } from "../../common/failure.ts";
import { preparer } from "./sqlite-prepare.ts";

const prepare = preparer(new Database(workerData, { readonly: true }));

parentPort?.on("message", ({ sql, parameters }) => {
  try {
    parentPort?.postMessage({ rows: prepare(sql).all(parameters) });
  } catch (error) {
    parentPort?.postMessage({ message: messageOf(error), code: codeOf(error) });
  }
});
