import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Draft } from "../../cli/formats/draft.ts";
import { readMarkdown } from "../../cli/formats/markdown/read.ts";
import { referencesIn } from "../../cli/formats/references.ts";
import { stateOf } from "../../cli/formats/state.ts";

function read(text: string, path = "queues.md"): Draft {
  const reading = readMarkdown(text, path);
  if (!("draft" in reading)) throw new Error(JSON.stringify(reading));
  return reading.draft;
}

const BODY = "## Context\n\nJobs get lost.\n";
const record = (metadata: string) => read(`# Use queues\n\n${metadata}\n\n${BODY}`);
const links = (references: Draft["references"]) =>
  references.map(({ kind, number, file, title }) => `${kind} ${number ?? file ?? title}`);

describe("status values", () => {
  const cases = {
    accepted: [
      "✅ Accepted",
      "✅",
      "Acepted",
      "Accepted, not yet implemented",
      "Accepted; option B rejected",
      "Proposed → Accepted",
      "Accepted (partially superseded by ADR-9)",
      "Akzeptiert (ersetzt ADR-3)",
      "Acceptée",
      "Aprobado",
      "Aceito",
      "承認済み",
      "已接受",
      "已接受，取代 ADR-3",
      "Accepted / Implemented",
    ],
    proposed: [
      "Not accepted",
      "not yet approved",
      "To be approved",
      "Pending approval",
      "Draft, implemented",
      "Proposed (will be accepted after review)",
      "Noch nicht akzeptiert",
      "Non accepté",
      "No aceptado",
      "未承認",
      "承認待ち",
      "待批准",
      "Accepted?",
      "Accepted pending review",
      "En evaluación",
      "Proposed (supersedes ADR-2 if accepted)",
    ],
    rejected: ["Withdrawn", "Abgelehnt", "不採用", "已拒绝"],
    deprecated: ["Deprecated, not superseded", "Accepted, now deprecated", "No longer active", "Inactive", "Obsolète"],
    superseded: [
      "Superceded",
      "Aprobada, supersedida por ADR-9",
      "~~Accepted~~ Superseded",
      "Accepted, superseded by ADR-9",
      "Ersetzt durch ADR-9",
      "Remplacé par ADR-9",
      "ADR-9 により置き換え",
      "已被 ADR-9 取代",
      "Accepted but later replaced by ADR-9",
    ],
  };
  test.each(Object.entries(cases).flatMap(([state, texts]) => texts.map((text) => [text, state])))(
    "%s is %s",
    (text, state) => {
      expect(stateOf(text)).toBe(state);
    },
  );

  test.each(["Accepted | Rejected", "proposed, accepted, rejected", "Purple", "Unacceptable", "Supersedes ADR-2", ""])(
    "%j is no state",
    (text) => {
      expect(stateOf(text)).toBeUndefined();
    },
  );
});

describe("references", () => {
  test.each([
    ["Supersedes ADR-1 and ADR-2. Amends [3. Retry](0003-retry.md)", ["supersedes 1", "supersedes 2", "amends 3"]],
    ["Superseded by [Queues](use%20queues.md#why)", ["supersededBy use queues.md"]],
    ["Superseded on 2024-03-05 by ADR 9", ["supersededBy 9"]],
    ["Partially superseded by ADR-9", ["amendedBy 9"]],
    ["Does not supersede ADR-9", []],
    ["Superseded by ADR-9. ADR-4 has the reasons.", ["supersededBy 9"]],
    ["Durch ADR-9 ersetzt", ["supersededBy 9"]],
    ["Précise ADR-2", ["amends 2"]],
    ["Präzisiert durch ADR-9", ["amendedBy 9"]],
    ["关联 ADR-2", ["relatesTo 2"]],
    ["Remplace ADR-2", ["supersedes 2"]],
    ["Sustituido por ADR-9", ["supersededBy 9"]],
    ["ADR-2 を置き換える", ["supersedes 2"]],
    ["ADR-9 により置き換え", ["supersededBy 9"]],
    ["已被 ADR-9 取代", ["supersededBy 9"]],
  ])("%s", (text, wanted) => expect(links(referencesIn(text))).toEqual(wanted));

  test("a cell needs no phrase", () => {
    const id = "0b9f6c1e-52a4-4c7d-9e11-3f2a8d6b7c50";
    expect(referencesIn(`3; ADR-0004; billing/ADR-7; ${id}`, "amends")).toMatchObject([
      { number: 3 },
      { number: 4 },
      { project: "billing", number: 7 },
      { id },
    ]);
    expect(referencesIn("N/A", "amends")).toEqual([]);
  });
});

describe("forms of metadata", () => {
  test.each([
    "* Status: accepted\n* Date: 2024-03-05\n* Deciders: Ann, Bo",
    "**Status:** Accepted  \n**Date**: 5 March 2024  \n**Authors:** Ann; Bo",
    "**Status:** Accepted | **Date:** 2024-03-05 | **Authors:** Ann, Bo",
    "Status: Accepted<br>Date: 2024-03-05<br>Authors: Ann, Bo",
    "> Status: Accepted\n> Date: 2024-03-05\n> Authors: Ann, Bo",
    "| Status | Accepted |\n|---|---|\n| Date | 2024-03-05 |\n| Authors | Ann<br>Bo |",
    "| Field | Value |\n|---|---|\n| **Status** | Accepted |\n| Date | 2024-03-05 |\n| Authors | Ann, Bo |",
    "| Status | Date | Authors |\n|---|---|---|\n| Accepted | 2024-03-05 | Ann, Bo |",
    "## 1. Status\n\nAccepted\n\n## 📅 Date\n\n2024-03-05\n\n## Deciders\n\n- Ann\n- Bo",
    "## Status: Accepted\n\n## Date: 2024-03-05\n\n## Authors: Ann, Bo",
    "Status\n: Accepted\n\nDate\n: 2024-03-05\n\nAuthors\n: Ann, Bo",
    "- Status: Accepted\n- Deciders:\n  - Ann\n  - Bo\n- Date: 2024-03-05",
    "Status\n------\nAngenommen\n\nDatum: 05.03.2024\nEntscheider: Ann, Bo",
    "-\u00a0Status:\u00a0Accepted\n- Date: 2024-03-05\n- Deciders: Ann,\n  Bo",
    "状態：承認\n日付：令和6年3月5日\n起案：Ann、Bo",
    "Statut : Accepté\nDate : 05/03/2024\nDécideurs : Ann, Bo",
    "Estado: Aceptada\nFecha: 5 de marzo de 2024\nAutores: Ann, Bo",
    "Situação: Aprovado\nData: 5 de março de 2024\nResponsáveis: Ann, Bo",
    "## ステータス (Status)\n\n承認済み\n\n日付：2024年3月5日\n決定者：Ann、Bo",
    "- **状态**：已接受\n- **日期**：2024-03-05\n- **决策者**：Ann，Bo",
  ])("%j", (metadata) => {
    expect(record(metadata)).toEqual({
      title: "Use queues",
      state: "accepted",
      date: "2024-03-05",
      author: "Ann, Bo",
      decision: BODY,
      references: [],
      warnings: [],
    });
  });

  test("front matter is read although it is invalid, and keeps what has no field", () => {
    const id = "0b9f6c1e-52a4-4c7d-9e11-3f2a8d6b7c50";
    const matter = `id: ${id}\ntitle: Queues: why\nstatus: "accepted"\ndeciders: @ann\ntags: [jobs]\nfact-sheets:\n  - Billing`;
    expect(read(`---\n${matter}\n---\n${BODY}`)).toMatchObject({
      id,
      title: "Queues: why",
      state: "accepted",
      author: "@ann",
      factSheets: ["Billing"],
      decision: `---\ntags: [jobs]\n---\n${BODY}`,
    });
  });

  test("an empty label does not take the next line", () => {
    expect(record("- Deciders:\n- Ticket: 12\n- Supersedes:\n\nAn aside.")).toMatchObject({
      author: undefined,
      references: [],
    });
  });

  test("text without marks", () => {
    const text = "Menu\r\nADR 12: Use queues\r\nStatus\r\nApproved\r\nContext\r\nJobs get lost.";
    expect(read(text, "page.txt")).toMatchObject({
      number: 12,
      title: "Use queues",
      state: "accepted",
      decision: "Menu\r\nContext\r\nJobs get lost.",
    });
  });

  test.each([
    "Status: Accepted for the pilot",
    "Date: 2024-03-05 (workshop)",
    "Author: [Ann](https://example.com)",
    "Status: Accepted <!-- ask Bo -->",
  ])("%j says more than its field, and stays", (line) => {
    expect(record(line).decision).toBe(`${line}\n\n${BODY}`);
  });
});

describe("the state of a record", () => {
  test.each([
    ["```\nStatus: Accepted\n```", undefined],
    ["<!--\nStatus: Accepted\n-->", undefined],
    ["## Options\n\n### Kafka\n\nStatus: Accepted\n\n#### Status\n\nAccepted", undefined],
    ["Status: ~~Accepted~~ Rejected", "rejected"],
    ["Active-active replication is the aim.", undefined],
    ["Approved: ____", undefined],
    ["## Status\n\nAngenommen und ersetzt alte Notizen", "accepted"],
    ["## Summary\n\n### Status\n\nDecided.", "accepted"],
    ["Status: Superseded by ADR-9 as part of the move", "superseded"],
    ["Status: Purple", "unknown"],
    ["- Status: Accepted\n  but superseded by\n  ADR-9", "superseded"],
    ["Statut : Accepté\n\n> Cette décision est obsolète.", "deprecated"],
    ["Status: Angenommen\n\nHinweis: Diese Entscheidung ist veraltet.", "deprecated"],
    ["状态：已接受\n\n本决策已废弃。", "deprecated"],
    ["Status: Proposed | Accepted", "unknown"],
    ["## Status\n\n- Proposed\n- Accepted\n- Rejected", "unknown"],
    ["## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected", "accepted"],
    ["## Status\n\n- [ ] Accepted", "unknown"],
    ["## Status\n\nProposed\n\nImplemented in a branch.", "proposed"],
    ["## Status\n\nAccepted\n\nRejected options are below.", "accepted"],
    ["## Status\n\nAkzeptiert\n\nErsetzt [ADR-2](0002-cron.md)", "accepted"],
    ["## Status\n\n- 2024-06-01 Deprecated\n- 2024-03-05 Accepted", "deprecated"],
    ["## Status\n\n| Date | Status |\n|---|---|\n| 2024-03-01 | Proposed |\n| 2024-03-05 | Accepted |", "accepted"],
    ["## Status\n\nAccepted\n\nSuperseded by [9. Streams](0009-streams.md)", "superseded"],
    ["## Status\n\nAccepted\n\nPartially superseded by ADR-9", "accepted"],
    ["Status: Accepted\nSuperseded by: N/A", "accepted"],
    ["> This ADR is deprecated.\n\nStatus: Accepted", "deprecated"],
    ["Status: Accepted\n\n## Status\n\nDraft", "proposed"],
    ["## Changelog\n\n- 2024-03-01: Draft\n- 2024-03-05: Accepted", "accepted"],
    ["![status](https://img.shields.io/badge/status-accepted-green)", "accepted"],
  ])("%j is %s", (metadata, state) => expect(record(metadata).state).toBe(state));

  test.each([
    ["[Deprecated] Use queues", "deprecated"],
    ["Use queues (rejected jobs too)", "accepted"],
  ])("an accepted record titled %j is %s", (title, state) => {
    expect(read(`# ${title}\n\nStatus: Accepted\n\n${BODY}`).state).toBe(state);
  });

  test("an unknown status is quoted", () => {
    expect(record("Status: Purple").warnings).toEqual([expect.stringContaining("Purple")]);
  });
});

describe("dates", () => {
  test.each([
    ["| | | | |\n|-|-|-|-|\n| Status | Draft | Date | 2024-03-05 |", "2024-03-05"],
    ["Status: Accepted (2024-03-05)", "2024-03-05"],
    ["Status: Accepted (amended 2025-01-05)", undefined],
    ["## Changelog\n\n- 2024-06-01: Reworded\n- 2024-03-05: Draft", "2024-03-05"],
    ["Date: 03/05/2024\nUpdated: 06/20/2024", "2024-03-05"],
    ["Date: 05/03/2024\nUpdated: 20/06/2024", "2024-03-05"],
  ])("%j is %s", (metadata, date) => expect(record(metadata).date).toBe(date));

  test("one that reads both ways is left out, with a warning", () => {
    expect(record("Date: 05/03/2024")).toMatchObject({
      date: undefined,
      warnings: [expect.stringContaining("05/03/2024")],
    });
  });
});

describe("titles and numbers", () => {
  test.each([
    ["# 7. Use `queues`", "a.md", "Use queues", 7],
    ["# [ADR-007] Use queues", "a.md", "Use queues", 7],
    ["# [7] - Use queues", "a.md", "Use queues", 7],
    ["# Architecture Decision Records 7\n\n## Title\n\nUse queues", "a.md", "Use queues", 7],
    ["# Architecture Decision Records\n\n## Use queues", "a.md", "Use queues", undefined],
    ["# ADR 7 – Use queues", "a.md", "Use queues", 7],
    ["# ADR-7\n\n## Title\n\nUse queues", "a.md", "Use queues", 7],
    ["# ADR-7\n\n## Use queues", "a.md", "Use queues", 7],
    ["# Use queues", "0000-queues.md", "Use queues", 0],
    ["# Use queues", "0007-queues/README.md", "Use queues", 7],
    ["# Use queues", "2024-03-05-queues.md", "Use queues", undefined],
    ["# 3-tier design", "use-http-2.md", "3-tier design", undefined],
    ["# Use a template", "0007-adr-template.md", "Use a template", 7],
    ["", "web-007-use-queues.md", "Use queues", 7],
  ])("%j in %s", (heading, path, title, number) => {
    expect(read(`${heading}\n\n${BODY}`, path)).toMatchObject({ title, number });
  });
});

test.each([
  ["0001-a.md", " \n"],
  ["README.md", "# Decisions\n\nWe keep them here."],
  ["all.md", "# Decisions\n\n- [One](1.md)\n- [Two](2.md)"],
  ["0000-template.md", `# Name\n\nStatus: Proposed\n\n${BODY}`],
  ["new.md", `# ADR-NNNN: {title}\n\n${BODY}`],
])("%s is skipped", (path, text) => expect(readMarkdown(text, path)).toHaveProperty("skipped"));

test("any text is read or skipped", () => {
  const marks = [
    "---\n",
    "\n",
    "\r",
    "# ",
    "## Status\n",
    "status: ",
    "date: ",
    "Supersedes ",
    "|",
    "|-|-|\n",
    "[",
    "](",
    "%",
    "*a",
    "<!--",
    "```",
    "1/2/2024",
  ];
  const texts = fc.array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: "binary" })), { size: "medium" });
  fc.assert(
    fc.property(texts, fc.string({ minLength: 1 }), (pieces, path) => {
      const reading = readMarkdown(pieces.join(""), path);
      return (
        "skipped" in reading || ("draft" in reading && reading.draft.title !== "" && reading.draft.decision !== "")
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("front matter that opens with a blank line leaves no fences behind", () => {
  expect(readMarkdown("---\n\nstatus: accepted\n---\n\n# Use Kafka\n\nText.\n", "0001-a.md").draft.decision).toBe(
    "Text.\n",
  );
});
