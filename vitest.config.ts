import { defineConfig } from "vitest/config";

// Tests wait for real processes, so the time limits only catch hangs.
const shared = { testTimeout: 90_000, hookTimeout: 90_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...shared,
          name: "node",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{browser,package,postgres}/**"],
        },
      },
      {
        test: {
          ...shared,
          name: "postgres",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{browser,package,units}/**", "tests/sqlite*"],
          globalSetup: "tests/harness/postgres-setup.ts",
        },
      },
      { test: { name: "package", include: ["tests/package/*.test.ts"], testTimeout: 600_000, hookTimeout: 90_000 } },
      { test: { ...shared, name: "browser", include: ["tests/browser/**/*.test.ts"] } },
    ],
  },
});
