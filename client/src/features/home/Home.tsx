import { Bot, ChevronRight, Globe, GraduationCap, SlidersHorizontal, Users } from "lucide-preact";
import { applyMoves, Board, diceOf, START } from "../../board";
import { LevelChoice, level, useStart } from "../../domain/match/start";
import { Button, Page, Problem } from "../../ui";
import { Matches } from "./Matches";
import { t } from "./messages";
import "./home.css";

const WAYS = [
  { href: "/new?mode=device", name: "device", Icon: Users },
  { href: "/online", name: "online", Icon: Globe },
  { href: "/learn", name: "learn", Icon: GraduationCap },
] as const;

/** The picture: 6-1 makes the bar point, after an opening 3-1. */
const PICTURE = applyMoves(START, "black", [
  { source: 8, target: 5 },
  { source: 6, target: 5 },
]);
const BAR_POINT = [
  { source: 13, target: 7 },
  { source: 8, target: 7 },
];

export default function Home() {
  const { start, error } = useStart();
  return (
    <Page title={t("title")} hideTitle class="home">
      <div class="home-picture" aria-hidden>
        <Board position={PICTURE} dice={diceOf("white", [6, 1])} arrows={BAR_POINT} fill />
      </div>
      <div class="home-start stack">
        <p class="home-pitch">
          <strong>{t("title")}</strong>
          {t("pitch")}
        </p>
        <section class="card stack">
          <div class="home-play">
            <Button
              kind="primary"
              icon={Bot}
              onClick={() => start({ mode: "computer", level: level.value })}
            >
              {t("play")}
            </Button>
          </div>
          {error && <Problem error={error} />}
          <LevelChoice hideLabel />
          <a class="home-more" href="/new">
            <SlidersHorizontal aria-hidden />
            {t("more")}
          </a>
        </section>
        <div class="home-ways">
          {WAYS.map(({ href, name, Icon }) => (
            <a key={name} class="card" href={href}>
              <Icon aria-hidden />
              <span>
                <strong>{t(`way.${name}`)}</strong>
                <small>{t(`way.${name}.hint`)}</small>
              </span>
              <ChevronRight aria-hidden />
            </a>
          ))}
        </div>
      </div>
      <div class="home-lists">
        <Matches finished={false} />
        <Matches finished />
      </div>
    </Page>
  );
}
