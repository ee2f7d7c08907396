import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig({ ...tests, testDir: ".", timeout: 0, outputDir: "../test-results" });
