import { graphlib, layout } from "@dagrejs/dagre";
import type { LineageQuery } from "./generated.ts";

const NODE = { width: 210, height: 76 };

type Point = { x: number; y: number };

/** Places entries from left to right, each after those that it supersedes or amends. */
export function layOut(entries: LineageQuery["lineage"]["entries"]) {
  const graph = new graphlib.Graph({ multigraph: true }).setGraph({
    rankdir: "LR",
    nodesep: 18,
    ranksep: 34,
    marginx: 4,
    marginy: 4,
  });
  for (const { id } of entries) graph.setNode(id, { ...NODE });
  for (const entry of entries) {
    for (const kind of ["supersedes", "amends"] as const) {
      for (const { id } of entry[kind])
        if (graph.hasNode(id)) graph.setEdge(id, entry.id, { width: 90, height: 24, labelpos: "c" }, kind);
    }
  }
  layout(graph);

  return {
    width: Number(graph.graph().width),
    height: Number(graph.graph().height),
    nodes: entries.map((entry) => {
      const { x, y }: Point = graph.node(entry.id);
      return { entry, ...NODE, x: x - NODE.width / 2, y: y - NODE.height / 2 };
    }),
    edges: graph.edges().map((edge) => {
      const { x, y, points }: Point & { points: Point[] } = graph.edge(edge);
      return {
        kind: edge.name,
        isProposed: entries.some(({ id, status }) => id === edge.w && status === "Proposed"),
        x,
        y,
        path: curveThrough(points),
      };
    }),
  };
}

/** Level at every point, so that a label sits on a flat stretch and an arrow meets its box squarely. */
const curveThrough = (points: Point[]) =>
  points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join("");
