import { exitWith } from "../common/failure.ts";
import { readSettings } from "../common/settings.ts";
import { runStdio } from "./stdio.ts";

try {
  runStdio(readSettings(process.env));
} catch (error) {
  exitWith(error);
}
