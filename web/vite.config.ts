import { defineConfig } from "vite";
import { scriptText } from "./forms/bundle.ts";
import { offline } from "./offline/plugin.ts";

export default defineConfig({
  // The page works under any sub-path.
  base: "./",
  plugins: [scriptText(), offline()],
  build: {
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.md" },
  },
});
