import { Markup } from "./Markup";
import { openReference } from "./open";

/** Marked-up text whose terms open the glossary. */
export function Prose({ text }: { text: string }) {
  return <Markup text={text} onTerm={openReference} />;
}
