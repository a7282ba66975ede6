import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../graphql-server/log/excerpt.ts";

const filler = fc.string({ unit: fc.constantFrom(..."ab ß😀\n", "e\u0301"), maxLength: 500, size: "max" });

test("an excerpt is a well-formed piece of the text, at most 200 characters long, that holds the match", () => {
  const property = fc.property(filler, filler, fc.integer({ min: 1, max: 45 }), (before, after, repeats) => {
    const match = "ZßZ".repeat(repeats);
    const result = excerpt(before + match + after, { term: "zssz".repeat(repeats) });
    expect(result.length).toBeLessThanOrEqual(200);
    expect(result.isWellFormed()).toBe(true);
    expect(result).toContain(match);
    expect(before + match + after).toContain(result.replaceAll("…", ""));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
