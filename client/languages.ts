import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

type Catalogues = Record<string, Record<string, string>>;

const SOURCE = join(import.meta.dirname, "src");
const MESSAGES_FILE = /^(.+)\/messages\/([\w-]+)\.json$/;
const MODULE = "virtual:languages";

/** Every `FOLDER/messages/LANGUAGE.json`, by language and then by folder. */
function readLanguages(): Record<string, Catalogues> {
  const languages: Record<string, Catalogues> = {};
  for (const file of readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).sort()) {
    const [, folder, code] = MESSAGES_FILE.exec(file.replaceAll("\\", "/")) ?? [];
    if (!folder || !code) continue;
    languages[code] ??= {};
    languages[code][folder] = JSON.parse(readFileSync(join(SOURCE, file), "utf8"));
  }
  return languages;
}

/** Builds each language's messages into one file, so that a page loads only its own language. */
export function languages(): Plugin {
  return {
    name: "languages",
    resolveId: (id) => (id.startsWith(MODULE) ? `\0${id}` : null),
    load(id) {
      if (!id.startsWith(`\0${MODULE}`)) return null;
      const [, wanted] = id.split("/");
      const found = readLanguages();
      if (wanted) return `export default ${JSON.stringify(found[wanted])};`;
      const loaders = Object.keys(found).map(
        (code) => `"${code}": () => import("${MODULE}/${code}")`,
      );
      return `export default { ${loaders.join(", ")} };`;
    },
    transformIndexHtml(html) {
      const sentences = Object.values(readLanguages()).map(({ ui }) => ui?.noScript);
      return html.replace("<noscript>", `<noscript>${sentences.join(" · ")}`);
    },
  };
}
