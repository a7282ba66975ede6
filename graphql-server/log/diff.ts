import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

/** Finding the shortest diff of two unrelated texts can take minutes. */
const LIMITS = { maxEditLength: 2000, timeout: 150 };

/** A unified diff. Where the texts differ too much to compare quickly, it replaces one with the other. */
export function unifiedDiff(before: string, after: string): string {
  const options = { ...LIMITS, context: 3, headerOptions: FILE_HEADERS_ONLY };
  return (
    createTwoFilesPatch("before", "after", before, after, undefined, undefined, options) ?? replacement(before, after)
  );
}

function replacement(before: string, after: string) {
  const side = (sign: string, text: string) => {
    const lines = text.replace(/\n$/, "").split("\n");
    const end = text.endsWith("\n") ? "" : "\\ No newline at end of file\n";
    return { range: `${sign}1,${lines.length}`, body: `${sign}${lines.join(`\n${sign}`)}\n${end}` };
  };
  const [removed, added] = [side("-", before), side("+", after)];
  return `--- before\n+++ after\n@@ ${removed.range} ${added.range} @@\n${removed.body}${added.body}`;
}
