import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso/router";
import { Page } from "../../ui";
import { account } from "../../wire/account";
import { profilePath } from "../match/stakes";
import { t } from "./messages";
import "./tabs.css";

/** What the lobby, the leaderboard, the events and a profile have around them. */
export function ClubPage({ title, children }: { title: string; children: ComponentChildren }) {
  const { path, query } = useLocation();
  const own = account.value?.name;
  const tabs = [
    { href: "/club", label: t("lobby"), isHere: path === "/club" },
    { href: "/club/ratings", label: t("leaderboard"), isHere: path === "/club/ratings" },
    { href: "/events", label: t("events"), isHere: path === "/events" },
    ...(own
      ? [{ href: profilePath(own), label: t("profile.own"), isHere: query.name === own }]
      : []),
  ];
  return (
    <Page title={title} class="club">
      <nav class="club-tabs" aria-label={t("title")}>
        {tabs.map(({ href, label, isHere }) => (
          <a key={href} href={href} aria-current={isHere ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {children}
    </Page>
  );
}
