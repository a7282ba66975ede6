import { useQuery } from "../api.ts";
import { NamesDocument } from "../generated.ts";
import { factSheetPath, projectPath } from "../navigation.ts";
import { Loaded, Title } from "../parts/basics.tsx";

const KINDS = {
  factSheets: {
    title: "Fact sheets",
    path: factSheetPath,
    about: "The systems that decisions concern.",
    none: "No decision names a fact sheet yet.",
  },
  projects: {
    title: "Projects",
    path: projectPath,
    about: "Separate logs, each with its own numbers.",
    none: "No decision belongs to a project yet.",
  },
};

export function TalliesPage({ of }: { of: keyof typeof KINDS }) {
  const { title, path, about, none } = KINDS[of];
  return (
    <>
      <Title>{title}</Title>
      <p class="quiet">{about}</p>
      <Loaded state={useQuery(NamesDocument, {})}>
        {({ [of]: tallies }) =>
          tallies.length === 0 ? (
            <p>{none}</p>
          ) : (
            <table class="tallies">
              <thead>
                <tr>
                  <th>Name</th>
                  <th>In force</th>
                  <th>Proposed</th>
                  <th>Retired</th>
                </tr>
              </thead>
              <tbody>
                {tallies.map(({ name, inForce, proposed, total }) => (
                  <tr key={name}>
                    <td>
                      <a href={path(name)}>{name}</a>
                    </td>
                    <td>{inForce}</td>
                    <td>{proposed}</td>
                    <td>{total - inForce - proposed}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </>
  );
}
