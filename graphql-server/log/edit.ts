import type { InputMaybe } from "../generated.ts";
import { type Store, write } from "../store/engine.ts";
import { optionalText } from "./input.ts";

/** Who is writing, and where the notes for them go. */
export interface Writer {
  store: Store;
  token: string | null;
  notes: string[];
}

/** A transaction, and what each revision in it is signed with. */
export interface Edit extends Writer {
  editor: string | null;
  reason: string | null;
}

interface Signature {
  editor?: InputMaybe<string>;
  reason?: InputMaybe<string>;
}

/** Runs `work` atomically. Its notes reach the writer only if it commits. */
export async function edit<T>(writer: Writer, signature: Signature, work: (edit: Edit) => Promise<T>): Promise<T> {
  const editor = optionalText("editor", signature.editor, 1000);
  const reason = optionalText("reason", signature.reason, 10_000);
  const { result, notes } = await write(writer.store, async (store) => {
    const notes: string[] = [];
    return { result: await work({ store, token: writer.token, notes, editor, reason }), notes };
  });
  writer.notes.push(...notes);
  return result;
}
