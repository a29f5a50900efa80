import { signal } from "@preact/signals";
import { api } from "./api";
import type { AccountView } from "./types";

/** Who is signed in: null for a guest, and undefined until `loadAccount` has the answer. */
export const account = signal<AccountView | null | undefined>(undefined);

/** Asks the server afresh. The shell does so once, as the page loads. */
export async function loadAccount(): Promise<AccountView | null> {
  account.value = (await api.get("/api/account")).account;
  return account.value;
}

const tabs = new BroadcastChannel("barpoint.account");
tabs.onmessage = () => location.reload();

/** This browser has become another player, so its other tabs start afresh. */
export const announceChange = () => tabs.postMessage(null);

/** The page on which to sign up or in, which then comes back to `next`. */
export function signUpPath(next = location.pathname + location.search): string {
  return `/account/new?next=${encodeURIComponent(next)}`;
}
