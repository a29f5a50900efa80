import { catalogue } from "../../lib/i18n";
import source from "./en.json";

// English is built in, since these say so when a language's file does not load.
export const t = catalogue(import.meta.glob(["./*.json", "!./en.json"]), source);
