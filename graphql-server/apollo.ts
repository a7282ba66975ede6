import { readFileSync } from "node:fs";
import { ApolloServer, type GraphQLRequestListener } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { badInput, toFailure } from "../common/failure.ts";
import type { Logger } from "../common/logger.ts";
import { packagePath } from "../common/package.ts";
import type { Context } from "./context.ts";
import { MAX_TOKENS, validationRules } from "./limits.ts";
import { resolvers } from "./resolvers.ts";
import type { Store } from "./store/engine.ts";

export async function startApollo(store: Store, logger: Logger) {
  /** The one place where an error gets its code. */
  function explain(error: unknown): unknown {
    // Without a path, the request was refused before any resolver ran.
    if (error instanceof GraphQLError && !error.path) return badInput(withoutLongValues(error.message));
    const cause = unwrapResolverError(error);
    return store.engine.explain(cause) ?? cause;
  }

  function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
    const { code, message } = toFailure(explain(error));
    return { ...formatted, message, extensions: { code } };
  }

  const tracing: GraphQLRequestListener<Context> = {
    async willSendResponse({ contextValue: { trace }, operationName, errors = [] }) {
      trace.operation = operationName?.slice(0, 100);
      for (const error of errors.slice(0, 10)) trace.fail(explain(error));
    },
  };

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
      { requestDidStart: async () => tracing },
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
