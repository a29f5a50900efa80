import { signal } from "@preact/signals";
import {
  ChartLine,
  Dices,
  Globe,
  GraduationCap,
  Menu,
  Microscope,
  Puzzle,
  ScanSearch,
  Settings,
  ShieldCheck,
  Swords,
  UserRound,
  UserRoundCheck,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { account } from "../wire/account";
import { Button } from "./controls";
import { Dialog } from "./Dialog";
import { t } from "./messages";
import "./page.css";

const SECTIONS = [
  { href: "/", label: "nav.play", Icon: Dices },
  { href: "/online", label: "nav.online", Icon: Globe },
  { href: "/club", label: "nav.club", Icon: Swords },
  { href: "/learn", label: "nav.learn", Icon: GraduationCap },
  { href: "/practice", label: "nav.practice", Icon: Puzzle },
  { href: "/review", label: "nav.review", Icon: ScanSearch },
  { href: "/study", label: "nav.study", Icon: Microscope },
  { href: "/progress", label: "nav.progress", Icon: ChartLine },
  { href: "/fair-dice", label: "nav.fairDice", Icon: ShieldCheck },
] as const;

/** How many moves and challenges are waiting for the player. */
export const waiting = signal(0);

export function useTitle(title: string): void {
  const count = waiting.value;
  useEffect(() => {
    document.title = `${count ? `(${count}) ` : ""}${title} · barpoint`;
  }, [title, count]);
}

function SectionLinks({ onFollow }: { onFollow?: () => void }) {
  const section = `/${useLocation().path.split("/")[1]}`.replace("/events", "/club");
  return SECTIONS.map(({ href, label, Icon }) => (
    <a
      key={href}
      href={href}
      aria-current={section === href ? "page" : undefined}
      onClick={onFollow}
    >
      <Icon aria-hidden />
      {t(label)}
      {href === "/club" && waiting.value > 0 && <span class="badge info">{waiting.value}</span>}
    </a>
  ));
}

function Brand() {
  return (
    <a class="brand" href="/">
      <img src="/icon.svg" alt="" width={30} height={30} />
      barpoint
    </a>
  );
}

function Header() {
  const [menuOpen, setMenuOpen] = useState(false);
  const close = () => setMenuOpen(false);
  return (
    <header class="site-header">
      <Brand />
      <nav class="site-nav" aria-label={t("menu")}>
        <SectionLinks />
      </nav>
      <Button
        kind="quiet"
        class={account.value ? "site-account" : ""}
        href="/account"
        icon={account.value ? UserRoundCheck : UserRound}
        label={account.value ? t("account.of", { name: account.value.name }) : t("account")}
      />
      <Button kind="quiet" href="/settings" icon={Settings} label={t("settings")} />
      <Button
        kind="quiet"
        class={waiting.value ? "site-menu site-news" : "site-menu"}
        icon={Menu}
        label={t("menu")}
        onClick={() => setMenuOpen(true)}
      />
      {menuOpen && (
        <Dialog title={t("menu")} onClose={close}>
          <div class="menu">
            <SectionLinks onFollow={close} />
          </div>
        </Dialog>
      )}
    </header>
  );
}

interface Props {
  title: string;
  /** A column of reading width. */
  narrow?: boolean;
  /** Keeps the heading for screen readers only, on pages that need the room or draw their own. */
  hideTitle?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** The site's header, the main landmark, the page's heading and the window's title. */
export function Page({ title, narrow, hideTitle, class: extra = "", children }: Props) {
  useTitle(title);
  return (
    <>
      <Header />
      <main class={`page ${narrow ? "narrow" : ""} ${extra}`}>
        <h1 class={hideTitle ? "visually-hidden" : undefined}>{title}</h1>
        {children}
      </main>
    </>
  );
}
