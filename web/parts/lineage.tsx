import { request, useLoad } from "../api.ts";
import { LineageDocument, type LineageQueryVariables } from "../generated.ts";
import { entryPath } from "../navigation.ts";
import { Loaded, stateOf, toneOf } from "./basics.tsx";

/** A picture of how decisions supersede and amend each other. Without any such links it is `otherwise`. */
export function Lineage({ of, otherwise }: { of: LineageQueryVariables; otherwise?: string }) {
  const state = useLoad(of, async () => {
    const { entries, complete } = (await request(LineageDocument, of)).lineage;
    return { complete, picture: entries.length > 1 ? (await import("../layout.ts")).layOut(entries) : undefined };
  });
  if (!state.data?.picture && !state.error && !otherwise) return null;

  return (
    <section class="lineage">
      <h2>How the decisions connect</h2>
      <Loaded state={state}>
        {({ picture, complete }) =>
          picture ? (
            <>
              <div class="canvas">
                <svg
                  width={picture.width}
                  height={picture.height}
                  viewBox={`0 0 ${picture.width} ${picture.height}`}
                  aria-label="Decisions and their links, older ones on the left"
                >
                  <marker
                    id="arrow"
                    viewBox="0 0 10 10"
                    refX="9"
                    refY="5"
                    markerWidth="7"
                    markerHeight="7"
                    orient="auto-start-reverse"
                  >
                    <path d="M0 0 10 5 0 10z" />
                  </marker>
                  {picture.edges.map(({ kind, isProposed, path, x, y }) => (
                    <g key={path} class={`edge ${kind}`}>
                      <path d={path} marker-start="url(#arrow)" />
                      <text x={x} y={y - 7}>
                        {isProposed ? `would ${kind?.slice(0, -1)}` : kind}
                      </text>
                    </g>
                  ))}
                  {picture.nodes.map(({ entry, x, y, width, height }) => (
                    <a
                      key={entry.id}
                      href={entryPath(entry)}
                      class={`node ${toneOf(entry)}`}
                      aria-current={entry.id === of.id}
                    >
                      <rect x={x} y={y} width={width} height={height} rx="8" />
                      <foreignObject x={x} y={y} width={width} height={height}>
                        <div title={entry.title}>
                          <small>
                            <span>{entry.ref}</span> <b>{stateOf(entry)}</b>
                          </small>
                          <strong>{entry.title}</strong>
                        </div>
                      </foreignObject>
                    </a>
                  ))}
                </svg>
              </div>
              {!complete && (
                <p class="quiet">There are more than fit into one picture. Open a decision to see its own links.</p>
              )}
            </>
          ) : (
            <p class="quiet">{otherwise}</p>
          )
        }
      </Loaded>
    </section>
  );
}
