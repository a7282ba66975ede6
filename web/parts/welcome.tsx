import { useRights } from "../viewer.ts";
import { Title } from "./basics.tsx";

export const Welcome = () =>
  !useRights().mayEdit ? (
    <Title>No decisions yet</Title>
  ) : (
    <>
      <Title>No decisions yet</Title>
      <p class="quiet">There are three ways to start the log.</p>
      <div class="cards">
        <section>
          <h2>Tell Claude</h2>
          <p>Run this, restart Claude Desktop, and say what you have decided.</p>
          <code>adl config claude-desktop --write</code>
        </section>
        <section>
          <h2>Import what you have</h2>
          <p>A folder of Markdown records, or a spreadsheet.</p>
          <code>adl import docs/adr</code>
        </section>
        <section>
          <h2>Write one here</h2>
          <p>Start from an outline of context, decision and consequences.</p>
          <a class="button" href="/new">
            Write the first decision
          </a>
        </section>
      </div>
      <p class="quiet actions">
        In a clone, <code>adl</code> is <code>node cli/adl.js</code>.
      </p>
    </>
  );
