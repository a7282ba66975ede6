import { InvalidArgumentError, Option } from "commander";
import { parseJson } from "../../mcp-server/backend/http.ts";
import type { Argument } from "../../mcp-server/tools/arguments.ts";

/** The flag for one argument of a tool. */
export function flagFor(name: string, argument: Argument): Option {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const description = argument.description ?? "";
  if (argument.type === "boolean") return new Option(flag, description);
  if (argument.enum)
    return new Option(`${flag} <${argument.enum.join("|")}>`, description).argParser(oneOf(argument.enum));
  if (argument.type === "integer") return new Option(`${flag} <number>`, description).argParser(wholeNumber);
  if (argument.type !== "array") return new Option(`${flag} <text>`, description);

  const isSection = argument.items?.type === "object";
  return new Option(
    `${flag} <${isSection ? "heading=text" : "item"}>`,
    `${description} (repeat the flag, or give a JSON array)`,
  ).argParser((value: string, earlier: unknown[] = []) => {
    const json = parseJson(value);
    return [...earlier, ...(Array.isArray(json) ? json : [isSection ? section(value) : value])];
  });
}

/** Accepts one of the words, in any case. */
export const oneOf =
  <Word extends string>(words: readonly Word[]) =>
  (value: string): Word => {
    const word = words.find((word) => word.toLowerCase() === value.toLowerCase());
    if (!word) throw new InvalidArgumentError(`Choose ${words.join(", ")}.`);
    return word;
  };

export function pair(value: string, form: string): [string, string] {
  const [, left, right] = /^(.+?)=(.*)$/s.exec(value) ?? [];
  if (left === undefined || right === undefined) throw new InvalidArgumentError(`Write it as ${form}.`);
  return [left, right];
}

function section(value: string) {
  const [heading, text] = pair(value, '"Heading=New text"');
  return { heading, text };
}

function wholeNumber(value: string) {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}
