import { catalogue } from "../../../lib/i18n";
import type source from "./en.json";

export const t = catalogue<typeof source>(import.meta.glob("./*.json"));
