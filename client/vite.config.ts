import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const server = "http://127.0.0.1:8000";

/** Says in every language that the page needs JavaScript. */
const noScript: Plugin = {
  name: "no-script",
  transformIndexHtml(html) {
    const folder = `${import.meta.dirname}/src/ui/messages/`;
    const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
    const sentences = files.map((file) => JSON.parse(readFileSync(folder + file, "utf8")).noScript);
    return html.replace("<noscript>", `<noscript>${sentences.join(" · ")}`);
  },
};

export default defineConfig({
  plugins: [noScript],
  json: { namedExports: false },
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
