import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findDates } from "../../cli/formats/dates.ts";

describe("findDates", () => {
  test.each([
    "2024-03-05",
    "2024/3/5",
    "2024.03.05",
    "2024‑03‑05",
    "2024-03-05T23:30:00.000-08:00",
    "2024-03-05 00:30",
    "20240305",
    "05.03.2024",
    "5. 3. 2024",
    "05.03.24",
    "5th of March, 2024",
    "March 5th, 2024",
    "Mar. 5, 2024",
    "Mar 5 10:00:00 UTC 2024",
    "5-Mar-24",
    "05MAR2024",
    "2024-Mar-05",
    "5. März 2024",
    "5 mars 2024",
    "5 de marzo de 2024",
    "5 de março de 2024",
    "2024年3月5日",
    "２０２４年３月５日",
  ])("reads %s", (text) => {
    expect(findDates(`Decided (${text}).`)).toEqual([{ text, dayFirst: "2024-03-05", monthFirst: "2024-03-05" }]);
  });

  test.each([
    ["03/04/2024", "2024-04-03", "2024-03-04"],
    ["13/4/24", "2024-04-13", undefined],
    ["04-13-1999", undefined, "1999-04-13"],
    ["1er août 98", "1998-08-01", "1998-08-01"],
    ["5.3.24", "2024-03-05", "2024-03-05"],
  ])("gives each possible reading of %s", (text, dayFirst, monthFirst) => {
    expect(findDates(text)).toEqual([{ text, dayFirst, monthFirst }]);
  });

  test.each([
    "2023-02-29",
    "31 April 2024",
    "04.13.2024",
    "March 2024",
    "Node 1.2.24",
    "version 10.11.12",
    "v2024.1.2",
    "10.10.10.10",
    "120240305",
    "5 servers 2024",
  ])("finds no date in %s", (text) => {
    expect(findDates(text)).toEqual([]);
  });

  test("lists dates in the order of the text", () => {
    const found = findDates("ADR 1 March 15, 2024, revised 2023-01-02 in 20220304-use-kafka.md");
    expect(found.map(({ dayFirst }) => dayFirst)).toEqual(["2024-03-15", "2023-01-02", "2022-03-04"]);
  });

  test("quotes only what the text holds", () => {
    const piece = fc.constantFrom("1", "12", "2024", "３", "-", "/", ".", " ", "May", "年", "月", "😀");
    const property = fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) =>
      findDates(text).every((date) => text.includes(date.text)),
    );
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
