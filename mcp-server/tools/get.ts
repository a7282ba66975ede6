import { Failure, quote } from "../../common/failure.ts";
import { GetEntryDocument } from "../generated.ts";
import { id } from "./fields.ts";
import { defineTool } from "./tool.ts";

export const get = defineTool({
  name: "adl_get",
  title: "Read a decision",
  description: "Read one architectural decision in full.",
  hints: { readOnlyHint: true },
  input: { id },
  async run({ id }, backend) {
    const { entry } = await backend.request(GetEntryDocument, { id });
    if (!entry) throw new Failure("NOT_FOUND", `Entry ${quote(id)} not found. List or search the log for its id.`);
    return { value: entry };
  },
});
