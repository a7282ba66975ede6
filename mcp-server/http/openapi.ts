import * as z from "zod";
import { HTTP_STATUS } from "../../common/failure.ts";
import { version } from "../../common/package.ts";
import type { Settings } from "../../common/settings.ts";
import { offeredTools } from "../dispatch.ts";
import type { Tool } from "../tools/tool.ts";
import { ENTRY_ROUTES } from "./entry-routes.ts";
import { hasBody } from "./request-arguments.ts";
import { RESPONSE_SHAPES } from "./response-shapes.ts";

const ref = (name: keyof typeof RESPONSE_SHAPES) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object) => ({ content: { "application/json": { schema } } });
const header = (type: string, description: string) => ({ description, schema: { type } });

const FAILURE = `A failure: ${Object.values(HTTP_STATUS).join(", ")}`;

export function openApiDocument(settings: Pick<Settings, "readOnly">) {
  const tools = offeredTools(settings);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ENTRY_ROUTES) {
    if (tools.includes(route.tool)) paths[route.path] = { ...paths[route.path], [route.method]: entryOperation(route) };
  }
  for (const tool of tools) paths[`/tools/${tool.name}`] = { post: toolOperation(tool) };

  const schemas = Object.entries(RESPONSE_SHAPES).map(([name, shape]) => {
    // As "input", a shape allows further properties, so that a later release can add some.
    const { $schema, ...schema } = z.toJSONSchema(shape, { io: "input" });
    return [name, schema];
  });
  return {
    openapi: "3.1.0",
    info: { title: "ADL", description: "An architectural decision log.", version },
    paths,
    // A token is needed once the log has any.
    security: [{}, { token: [] }],
    components: {
      schemas: Object.fromEntries(schemas),
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

function toolOperation({ name, title, description, inputSchema }: Tool) {
  return {
    operationId: name,
    summary: title,
    description,
    requestBody: { required: true, ...json(inputSchema) },
    responses: {
      200: { description: "The tool's result", ...json(ref("ToolResult")) },
      default: { description: FAILURE, ...json(ref("ToolResult")) },
    },
  };
}

function entryOperation({ method, path, tool, status }: (typeof ENTRY_ROUTES)[number]) {
  const { id, ...properties } = tool.inputSchema.properties;
  const required = tool.inputSchema.required?.filter((name) => name !== "id");
  const inQuery = hasBody(method) ? [] : Object.entries(properties);
  const isList = method === "get" && !path.endsWith("{id}");

  return {
    operationId: `${tool.name.replace("adl_", "")}${isList ? "Entries" : "Entry"}`,
    summary: tool.title,
    description: tool.description,
    parameters: [
      ...(id ? [{ name: "id", in: "path", required: true, schema: id }] : []),
      ...inQuery.map(([name, { description, ...schema }]) => ({ name, in: "query", description, schema })),
    ],
    requestBody: hasBody(method)
      ? { required: true, ...json({ ...tool.inputSchema, properties, required }) }
      : undefined,
    responses: {
      [status]: isList ? LIST : SUCCESS[status],
      default: { description: FAILURE, ...json(ref("Error")) },
    },
  };
}

const LIST = {
  description: "The matching entries",
  headers: {
    "X-Total-Count": header("integer", "How many entries match"),
    "X-Notes": header("string", "A JSON array of sentences for the reader"),
    Link: header("string", 'The next page, as rel="next", when more remain'),
  },
  ...json({ type: "array", items: ref("Entry") }),
};

const SUCCESS = {
  200: { description: "The entry", ...json(ref("Entry")) },
  201: { description: "The new entry", headers: { Location: header("string", "Its path") }, ...json(ref("Entry")) },
  204: { description: "The entry is gone" },
};
