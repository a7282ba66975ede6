import { spawnSync } from "node:child_process";

/** Empty when git is missing or fails: it only supplies fallbacks. */
const git = (root: string, ...args: string[]) =>
  spawnSync("git", ["-C", root, "-c", "log.showSignature=false", ...args], { encoding: "utf8", maxBuffer: 2 ** 29 })
    .stdout ?? "";

/** The first commit, which all full clones share. */
export const repositoryId = (root: string) =>
  git(root, "rev-list", "--max-parents=0", "HEAD").trim().split("\n").at(-1);

/** Who added each text file and on which day, followed through renames. */
export function firstCommits(root: string): Map<string, { date: string; author: string }> {
  const format = ["--reverse", "--find-renames", "--diff-filter=AR", "--name-status", "-z", "--format=%x01%as %aN"];
  const files = ["md", "markdown", "mdx", "txt"].map((ending) => `:(icase)*.${ending}`);
  const added = new Map<string, { date: string; author: string }>();

  for (const commit of git(root, "log", ...format, "--", ...files)
    .normalize()
    .split("\x01")
    .slice(1)) {
    const [head = "", ...fields] = commit.split("\0");
    const here = { date: head.slice(0, 10), author: head.slice(11) };
    for (let at = 0; at + 1 < fields.length; at += 2) {
      const earlier = fields[at]?.trim().startsWith("R") ? added.get(fields[++at] ?? "") : undefined;
      const path = fields[at + 1] ?? "";
      added.set(path, earlier ?? added.get(path) ?? here);
    }
  }
  return added;
}
