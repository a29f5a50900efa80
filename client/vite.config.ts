import { defineConfig } from "vite";
import { languages } from "./languages.ts";

const server = "http://127.0.0.1:8000";

export default defineConfig({
  plugins: [languages()],
  build: {
    outDir: "../src/barpoint/server/static",
    emptyOutDir: true,
    // Inlined data: URLs would need a looser Content-Security-Policy.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
  server: { proxy: { "/api": { target: server, ws: true } } },
});
