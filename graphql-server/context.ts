import type { Logger } from "../common/logger.ts";
import type { Budget } from "./limits.ts";
import type { Store } from "./store/engine.ts";

/** What the resolvers of one request share. */
export interface Context {
  store: Store;
  logger: Logger;
  budget: Budget;
}
