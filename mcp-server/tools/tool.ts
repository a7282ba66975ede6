import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Backend } from "../backend/client.ts";
import { type ArgumentsSchema, describeArguments, parseArguments } from "./arguments.ts";

/** One stretch of a list, as the backend gave it. */
export interface Page {
  /** A list can be resumed behind each entry with its cursor. */
  items: { entry: object; cursor?: string }[];
  hasMore: boolean;
  /** All matches, on the first page only. */
  total?: number;
  notes: string[];
}

/** A value, or a list that is fetched as it is read. `sentence` stands for the value where a person or model reads. */
export type Answer = { value: object; sentence?: string; notes?: string[] } | { pages: AsyncIterable<Page> };

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  hints: Pick<ToolAnnotations, "readOnlyHint" | "destructiveHint" | "idempotentHint">;
  input: Shape;
  run(args: z.output<z.ZodObject<Shape>>, backend: Backend): Answer | Promise<Answer>;
}

/** MCP, the plain routes, OpenAPI, the command line and the reference all derive from this. */
export interface Tool {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  inputSchema: ArgumentsSchema;
  call(args: unknown, backend: Backend): Promise<Answer>;
}

export function defineTool<Shape extends z.ZodRawShape>({ hints, input, run, ...texts }: Definition<Shape>): Tool {
  const schema = z.strictObject(input);
  const inputSchema = describeArguments(schema);
  return {
    ...texts,
    annotations: { ...hints, openWorldHint: false },
    inputSchema,
    call: async (args, backend) => run(parseArguments(schema, inputSchema, args), backend),
  };
}
