import type { Routes } from "../../lib/routes";

export default {
  "/account": () => import("./AccountPage"),
  "/account/new": () => import("./SignUpPage"),
  "/account/sign-in": () => import("./SignInPage"),
  "/account/recover": () => import("./RecoverPage"),
  "/account/link": () => import("./LinkPage"),
} satisfies Routes;
