import { maxAliasesRule } from "@escape.tech/graphql-armor-max-aliases";
import { maxDepthRule } from "@escape.tech/graphql-armor-max-depth";
import type { GraphQLError, ValidationContext } from "graphql";
import { badInput } from "../common/failure.ts";
import { count } from "./log/input.ts";

export const MAX_TOKENS = 2000;
const MAX_DEPTH = 10;
const MAX_ALIASES = 15;
const MAX_COST = 20_000;
const CHARS_PER_POINT = 2000;

// By default the armor rules throw, which Apollo answers with 500.
const asValidationError = {
  propagateOnRejection: false,
  onReject: [(context: ValidationContext | null, error: GraphQLError) => context?.reportError(error)],
};

export const validationRules = [
  maxDepthRule({ n: MAX_DEPTH, flattenFragments: true, ...asValidationError }),
  maxAliasesRule({ n: MAX_ALIASES, allowList: [], ...asValidationError }),
];

/** A request's cost is metered as it runs. No estimate from the query's text could know how long the entries are. */
export function createBudget() {
  let spent = 0;
  function spend(points: number) {
    spent += points;
    if (spent <= MAX_COST) return;
    throw badInput(
      `The request is over the cost limit of ${count(MAX_COST)}: one for each entry and each ${count(CHARS_PER_POINT)} characters of text. Ask for fewer entries or fields.`,
    );
  }
  return {
    items<T>(items: T[]) {
      spend(items.length);
      return items;
    },
    chars: (length: number) => spend(length / CHARS_PER_POINT),
  };
}
