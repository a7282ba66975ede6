import * as z from "zod";
// Through z.core, this would bring all of Zod's translations into the bundle.
import { toDotPath } from "zod/v4/core";
import { badInput, quote } from "../../common/failure.ts";
import { parseJson } from "../backend/http.ts";

export type Argument = {
  type: string;
  description?: string;
  enum?: string[];
  items?: Argument;
  minimum?: number;
  maximum?: number;
};

export type ArgumentsSchema = { type: "object"; properties: Record<string, Argument>; required?: string[] };

/** The JSON Schema that hosts see. Some of them reject `$schema`. */
export function describeArguments(schema: z.ZodObject): ArgumentsSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described as ArgumentsSchema;
}

/** Checks the shape of a call's arguments. The rules for their values are the GraphQL server's. */
export function parseArguments<Args>(schema: z.ZodType<Args>, described: ArgumentsSchema, given: unknown = {}): Args {
  if (typeof given !== "object" || Array.isArray(given)) throw badInput("The arguments must be a JSON object.");
  const entries = Object.entries(given ?? {});

  const unknown = entries.map(([name]) => name).filter((name) => !Object.hasOwn(described.properties, name));
  if (unknown.length > 0) {
    const known = Object.keys(described.properties).join(", ");
    throw badInput(`Unknown argument ${unknown.slice(0, 5).map(quote).join(", ")}. The arguments are: ${known}.`);
  }

  const args = entries
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [name, decode(value, described.properties[name])]);
  const result = schema.safeParse(Object.fromEntries(args), { error: problem });
  if (result.success) return result.data;
  const sentences = result.error.issues.slice(0, 6).map(({ path, message }) => `${toDotPath(path)} ${message}.`);
  throw badInput([...new Set(sentences)].join(" "));
}

/** Some hosts, and every query string, deliver an array, a number or a boolean as JSON inside a string. */
function decode(value: unknown, argument?: Argument) {
  return typeof value === "string" && argument?.type !== "string" ? (parseJson(value) ?? value) : value;
}

const KINDS: Record<string, string> = {
  array: "an array",
  boolean: "true or false",
  object: "an object",
  string: "a string",
};

const problem: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return "is required";
  if (issue.code === "invalid_type") return `must be ${KINDS[issue.expected] ?? `of type ${issue.expected}`}`;
  if (issue.code === "invalid_value")
    return `must be ${issue.values.map((value) => `"${String(value)}"`).join(" or ")}`;
  if (issue.code === "unrecognized_keys") return `has the unknown key ${quote(issue.keys.join(", "))}`;
  return undefined;
};

/** An optional argument for which a blank string, as a form or a model sends it, means not given. */
export const orBlank = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .preprocess((value) => (typeof value === "string" && value.trim() === "" ? undefined : value), schema.optional())
    .optional();
