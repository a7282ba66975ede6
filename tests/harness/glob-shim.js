// The conformance suite imports fs.globSync, which Node 20 lacks. Its server scenarios never call it.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

const FS = 'data:text/javascript,export * from "node:fs"; export { default } from "node:fs"; export let globSync;';

export const resolve = (specifier, context, next) =>
  /^(node:)?fs$/.test(specifier) && context.parentURL?.includes("@modelcontextprotocol/conformance")
    ? { url: FS, shortCircuit: true }
    : next(specifier, context);
