import type { PlayExtension } from "../../domain/match/extension";

/** What other features add to the play screen, found without naming any of them. */
export const extensions = Object.values(
  import.meta.glob<PlayExtension>("../*/play.tsx", { eager: true, import: "default" }),
);
