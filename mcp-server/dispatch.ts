import { Failure, quote } from "../common/failure.ts";
import type { Settings } from "../common/settings.ts";
import type { Backend } from "./backend/client.ts";
import { create } from "./tools/create.ts";
import { remove } from "./tools/delete.ts";
import { get } from "./tools/get.ts";
import { list } from "./tools/list.ts";
import { search } from "./tools/search.ts";
import type { Answer, Tool } from "./tools/tool.ts";
import { update } from "./tools/update.ts";

export const TOOLS: Tool[] = [list, get, create, update, remove, search];

/** What a call needs, whichever way it came in. */
export interface Caller {
  settings: Settings;
  backend: Backend;
  /** Takes note of an error, and returns what the caller may be told. */
  fail(error: unknown): Failure;
}

export const offeredTools = ({ readOnly }: Pick<Settings, "readOnly">) =>
  TOOLS.filter((tool) => !readOnly || tool.annotations.readOnlyHint);

export const listTools = (settings: Settings) => ({
  tools: offeredTools(settings).map(({ call, ...listed }) => listed),
});

export function toolNamed(name: string): Tool {
  const tool = TOOLS.find((tool) => tool.name === name);
  if (tool) return tool;
  throw new Failure(
    "NOT_FOUND",
    `Tool ${quote(name)} not found. The tools are: ${TOOLS.map((tool) => tool.name).join(", ")}.`,
  );
}

export async function dispatch(
  tool: Tool,
  args: unknown,
  { settings, backend }: Omit<Caller, "fail">,
): Promise<Answer> {
  if (!offeredTools(settings).includes(tool)) {
    throw new Failure("FORBIDDEN", `This server is read-only, so ${tool.name} is off. To write, unset ADL_READ_ONLY.`);
  }
  return tool.call(args, backend);
}
