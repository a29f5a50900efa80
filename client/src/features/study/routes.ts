import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default {
  "/study": () => import("./StudyPage"),
  "/study/search": () => withStandards(import("./SearchPage")),
  "/study/leaks": () => withStandards(import("./LeaksPage")),
  "/study/collections": () => import("./CollectionsPage"),
  "/study/collections/:id": () => import("./CollectionPage"),
  "/shared/:token": () => import("./SharedPage"),
} satisfies Routes;
