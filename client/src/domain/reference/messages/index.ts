import { catalogue } from "../../../lib/i18n";
import en from "./en.json";
import tr from "./tr.json";

export const t = catalogue("domain/reference", en, tr);
