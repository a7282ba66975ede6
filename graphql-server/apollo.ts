import { readFileSync } from "node:fs";
import { ApolloServer } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { toFailure } from "../common/failure.ts";
import type { Logger } from "../common/logger.ts";
import { packagePath } from "../common/package.ts";
import type { Context } from "./context.ts";
import { MAX_TOKENS, validationRules } from "./limits.ts";
import { resolvers } from "./resolvers.ts";
import type { Store } from "./store/engine.ts";

export async function startApollo(store: Store, logger: Logger) {
  /** The one place where an error becomes a coded GraphQL error. */
  function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
    const cause = unwrapResolverError(error);
    // Without a path, the request was refused before any resolver ran.
    const { code, message } =
      cause instanceof GraphQLError && !formatted.path
        ? { code: "BAD_USER_INPUT", message: withoutLongValues(formatted.message) }
        : toFailure(store.engine.explain(cause) ?? cause, (err) => logger.error({ err }, "resolver failed"));
    return { ...formatted, message, extensions: { code } };
  }

  const apollo = new ApolloServer<Context>({
    typeDefs: readFileSync(packagePath("schema.graphql"), "utf8"),
    resolvers,
    formatError,
    validationRules,
    parseOptions: { maxTokens: MAX_TOKENS },
    logger,
    introspection: true,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}

/** graphql-js repeats a refused variable in full, between the variable's name and the reason. */
function withoutLongValues(message: string) {
  const short = message.replace(
    /^(Variable "\$\w+" got) invalid value [{[].*[}\]](?= at "|; )/s,
    "$1 an invalid value",
  );
  return short.length > 600 ? `${short.slice(0, 300)} … ${short.slice(-300)}`.toWellFormed() : short;
}
