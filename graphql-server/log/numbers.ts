import { badInput } from "../../common/failure.ts";
import { nextNumber, reserveNumbers, spelling } from "../store/projects.ts";
import type { Edit } from "./edit.ts";

export function checkNumber(number: number): number {
  if (number < 0 || number > 99_999_999) throw badInput(`number must be from 0 to 99,999,999, not ${number}.`);
  return number;
}

/** An entry's place in a project: the next number, or the one that an import brings. */
export async function placeIn({ store }: Edit, project: string | null, number?: number) {
  if (number !== undefined) await reserveNumbers(store, project, number);
  return { project: await spelling(store, project), number: number ?? (await nextNumber(store, project)) };
}
