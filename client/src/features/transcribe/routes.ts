import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default {
  "/study/transcribe": () => withStandards(import("./DraftsPage")),
  "/study/transcribe/:id": () => withStandards(import("./TranscribePage")),
} satisfies Routes;
