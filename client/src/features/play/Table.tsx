import { ChevronLeft, Menu, Volume2, VolumeX } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Board, opponent } from "../../board";
import type { Feed, Scene } from "../../domain/match/feed";
import { lengthName } from "../../domain/match/names";
import { language, SOURCE_LANGUAGE } from "../../lib/i18n";
import { settings } from "../../lib/settings";
import { Button, Page, Problem, useTitle } from "../../ui";
import type { Pace } from "../../ui/strayTaps";
import { type Offer, offers } from "./actions";
import { GameMenu } from "./GameMenu";
import { useKeyboard } from "./input";
import { MoveList } from "./MoveList";
import { t } from "./messages";
import { Outcome } from "./Outcome";
import { Seat } from "./Seat";
import { Slots } from "./Slots";
import { nearSide, stage } from "./stage";
import { useTurn } from "./useTurn";
import { statusLine } from "./words";

const PACES: Record<string, Pace> = { roll: "expected", confirm: "expected", undo: "free" };

function OfferButton({ offer, main }: { offer: Offer; main?: boolean }) {
  // Never `disabled`, which would drop the keyboard's focus between turns.
  return (
    <Button
      kind={main ? "primary" : "plain"}
      class={main ? "play-main" : ""}
      icon={offer.icon}
      data-action={offer.id}
      data-pace={PACES[offer.id]}
      aria-disabled={!offer.run}
      onClick={offer.run}
    >
      <span>{offer.text}</span>
    </Button>
  );
}

function trouble(feed: Feed): string | null {
  if (feed.link.value === "lost") return t("link.lost");
  if (feed.presence.value?.stalled && feed.scene.value?.view.clock) return t("stalled");
  const engine = feed.engine.value;
  if (engine?.state === "failed") {
    const cause = language.value === SOURCE_LANGUAGE ? engine.message : null;
    return `${t("engine.failed")} ${cause ?? ""}`;
  }
  return engine?.state === "compiling" ? t("engine.compiling") : null;
}

export function Table({ feed, scene }: { feed: Feed; scene: Scene }) {
  const { view, events } = scene;
  const { game } = view;
  const screen = useRef<HTMLElement>(null);
  const [menuOpen, setMenuOpen] = useState(false);
  const [doublingAt, setDoublingAt] = useState<number | null>(null);
  const doubling = doublingAt === view.seq;

  const turn = useTurn(feed, scene, menuOpen);
  const { context } = turn;
  const buttons = offers(turn, doubling, (on) => setDoublingAt(on ? view.seq : null));
  useKeyboard(screen, buttons, turn);

  const title = lengthName(game.length);
  const myTurn = view.mode === "online" && !view.result && game.actor === view.you[0];
  useTitle(myTurn ? t("title.yourTurn") : title);

  // A rematch agreed while this page is open is followed at once; an older one is only linked.
  const { route } = useLocation();
  const knownRematch = useRef(view.rematch);
  useEffect(() => {
    if (view.rematch !== knownRematch.current) route(`/match/${view.rematch}`);
  }, [view.rematch]);

  const begun = view.status === "playing" || (view.result && view.result.ending !== "abandoned");
  if (view.mode === "online" && !begun) {
    return (
      <Page title={title} narrow>
        {feed.link.value === "lost" && <Problem error={t("link.lost")} />}
        <Slots name="Lobby" given={context} />
      </Page>
    );
  }

  const board = stage(scene, turn);
  const near = nearSide(view);
  const ended = view.result || game.result;
  const warning = trouble(feed);
  const request = doubling
    ? t("status.doubling", { value: game.cube.value * 2 })
    : statusLine(view, events, context.entry);
  const status = feed.sent.value && feed.link.value === "lost" ? t("status.unsent") : request;

  return (
    <main
      ref={screen}
      class="play"
      data-seq={view.seq}
      data-phase={view.result ? "finished" : game.phase}
      data-busy={turn.busy}
    >
      <header class="play-header">
        <Button kind="quiet" href="/" icon={ChevronLeft} label={t("home")} />
        <h1>{title}</h1>
        {game.length !== 1 && (
          <b class="play-tally">
            {view.score[near]}–{view.score[opponent(near)]}
          </b>
        )}
        {game.crawford === "during" && <span class="badge warn">{t("crawford")}</span>}
        <Button
          kind="quiet"
          icon={settings.sound.value ? Volume2 : VolumeX}
          label={t(settings.sound.value ? "mute" : "unmute")}
          onClick={() => (settings.sound.value = !settings.sound.value)}
        />
        <Button
          kind="quiet"
          icon={Menu}
          label={t("sheet.menu")}
          onClick={() => setMenuOpen(true)}
        />
      </header>
      <Seat context={context} side={opponent(near)} edge="far" position={board.position} />
      <div class="play-board">
        <Board
          {...board}
          fill
          onCubeTap={buttons.others.find(({ id }) => id === "ask-double")?.run}
          prompt={ended ? <Outcome key={view.seq} context={context} /> : board.prompt}
        />
        <div role="alert">
          {warning && (
            <p class="notice warn play-trouble">
              {feed.engine.value?.state !== "failed" && <span class="spinner" />}
              {warning}
            </p>
          )}
        </div>
      </div>
      <Seat context={context} side={near} edge="near" position={board.position} />
      <div class="play-side">
        <MoveList view={view} events={events} />
        <div class="play-panel">
          <Slots name="Panel" given={context} />
        </div>
      </div>
      <p class="play-status" role="status">
        {status}
      </p>
      <div class="play-actions">
        <div class="play-tools">
          <Slots name="Tool" given={context} />
        </div>
        {view.you.length > 0 && !(view.event && view.result) && (
          <div class="play-offers">
            {buttons.others.map((offer) => (
              <OfferButton key={offer.id} offer={offer} />
            ))}
            <OfferButton key="main" offer={buttons.main} main />
          </div>
        )}
      </div>
      {menuOpen && <GameMenu context={context} scene={scene} close={() => setMenuOpen(false)} />}
    </main>
  );
}
