import { badInput } from "../../common/failure.ts";
import type { Criteria, Position } from "../store/search.ts";
import { hash } from "./checksum.ts";

/** A cursor names a position, not an entry or an offset, so it stays good whatever is written meanwhile. */
export function cursorsFor(criteria: Criteria) {
  const filters = hash(criteria).slice(0, 6);
  return {
    encode: ({ created, seq }: Position) => Buffer.from(`${created} ${seq} ${filters}`).toString("base64url"),

    decode(cursor: string): Position {
      const text = Buffer.from(cursor, "base64url").toString();
      const [, created, seq, madeFor] = /^([\d-]{10}T[\d:.]{12}Z) (\d{1,9}) ([\da-f]{6})$/.exec(text) ?? [];
      if (!created)
        throw badInput("The cursor is not valid. Pass the one from the last page unchanged, or leave it out.");
      if (madeFor !== filters) {
        throw badInput(
          "The cursor belongs to other filters. Send it with the filters of its first page, or leave it out.",
        );
      }
      return { created, seq: Number(seq) };
    },
  };
}

/** Reads a cursor that is simply the last number seen. */
export function numberCursor(after: string | null | undefined): number | undefined {
  if (!after) return undefined;
  if (!/^\d{1,9}$/.test(after)) throw badInput("The cursor is not valid. Pass the endCursor of the last page.");
  return Number(after);
}
