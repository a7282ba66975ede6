import { withQuery } from "../navigation.ts";
import { Title } from "../parts/basics.tsx";
import { Lineage } from "../parts/lineage.tsx";

export const ProjectPage = ({ name }: { name: string }) => (
  <>
    <p class="meta">Project</p>
    <Title>{name}</Title>
    <div class="buttons actions">
      <a class="button" href={withQuery("/", { project: name, status: "Approved", standing: "Current" })}>
        Decisions in force
      </a>
      <a class="button" href={withQuery("/", { project: name, status: "Proposed", standing: "Current" })}>
        Open proposals
      </a>
      <a class="button" href={withQuery("/", { project: name })}>
        All decisions
      </a>
    </div>
    <Lineage of={{ filter: { project: name } }} otherwise="No decision of this project supersedes or amends another." />
  </>
);
