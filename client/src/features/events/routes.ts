import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default {
  "/events": () => import("./EventsPage"),
  "/events/new": () => withStandards(import("./TermsPage")),
  "/events/:id": () => import("./EventPage"),
  "/events/:id/terms": () => withStandards(import("./TermsPage")),
  "/events/:id/screen": () => import("./ScreenPage"),
} satisfies Routes;
