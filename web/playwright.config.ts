import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** The system's Chromium. Without one, Playwright looks for its own. */
const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Generous, for a loaded machine: a test that passes never waits for them.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    // Filling its cache at each test would only cost time.
    serviceWorkers: "block",
    locale: "fr-FR",
    viewport: { width: 1400, height: 900 },
    launchOptions: { executablePath: chromium },
  },
});
