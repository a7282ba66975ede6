import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Role } from "./generated.ts";

export const ViewerRole = createContext<Role>("reader");

/** What to offer. The server is what enforces it. */
export function useRights() {
  const role = useContext(ViewerRole);
  return { mayEdit: role !== "reader", mayDelete: role === "admin" };
}
