import { catalogue } from "../../lib/i18n";
import source from "./en.json";

// Built in, since these say so when the language's file does not load.
export const t = catalogue("ui", source);
