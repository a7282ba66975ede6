import { unescape as decode } from "node:querystring";
import {
  INVALID_PARAMS,
  type McpServer,
  ProtocolError,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { badInput, Failure } from "../common/failure.ts";
import type { Backend } from "./backend/client.ts";
import { EntryPageDocument, FactSheetDocument, FactSheetsDocument, ProjectsDocument } from "./generated.ts";
import { entryPage, factSheetPage, factSheetUri, literal, talliesPage } from "./markdown.ts";

const mimeType = "text/markdown";

export function registerResources(mcp: McpServer, backend: Backend) {
  // Entries are not listed: hosts list resources as they connect, which must not start the backend.
  mcp.registerResource(
    "entry",
    new ResourceTemplate("adl://entries/{id}", { list: undefined }),
    { title: "Decision", description: "One decision, by id or ref", mimeType },
    reading(async ({ id = "" }) => entryPage(await backend.request(EntryPageDocument, { id }))),
  );

  mcp.registerResource(
    "fact-sheets",
    "adl://fact-sheets",
    { title: "Fact sheets", description: "The systems that have decisions, with their counts", mimeType },
    reading(async () => {
      const { factSheets } = await backend.request(FactSheetsDocument, {});
      return talliesPage("Fact sheets", factSheets, (name) => `[${literal(name)}](${factSheetUri(name)})`);
    }),
  );

  mcp.registerResource(
    "fact-sheet",
    new ResourceTemplate("adl://fact-sheets/{name}", {
      list: undefined,
      complete: { name: completeFactSheet(backend) },
    }),
    { title: "Fact sheet", description: "What governs a system, what is proposed, and what once applied", mimeType },
    reading(async ({ name = "" }) => {
      if (name.trim() === "") throw badInput("The fact sheet's name must not be blank.");
      return factSheetPage(name, await backend.request(FactSheetDocument, { name }));
    }),
  );

  mcp.registerResource(
    "projects",
    "adl://projects",
    { title: "Projects", description: "The separate logs, with their counts", mimeType },
    reading(async () => talliesPage("Projects", (await backend.request(ProjectsDocument, {})).projects)),
  );
}

/** Names that start with what was typed, and then those that hold it. */
export const completeFactSheet =
  (backend: Backend) =>
  async (typed = "") => {
    const { factSheets } = await backend.request(FactSheetsDocument, {});
    const place = (name: string) => name.toUpperCase().indexOf(typed.toUpperCase());
    const names = factSheets.map(({ name }) => name).filter((name) => place(name) >= 0);
    return names.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)));
  };

function reading(render: (variables: Record<string, string>) => Promise<string>) {
  return async (uri: URL, variables: object) => {
    const given = Object.entries(variables).filter(([, value]) => typeof value === "string");
    try {
      const text = await render(Object.fromEntries(given.map(([name, value]) => [name, decode(value)])));
      return { contents: [{ uri: uri.href, mimeType, text }] };
    } catch (error) {
      if (error instanceof Failure && error.code === "NOT_FOUND")
        throw new ResourceNotFoundError(uri.href, error.message);
      throw error instanceof Failure && error.code === "BAD_USER_INPUT"
        ? new ProtocolError(INVALID_PARAMS, error.message)
        : error;
    }
  };
}
