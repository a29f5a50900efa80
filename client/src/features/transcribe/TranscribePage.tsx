import { Ellipsis } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { DieIcon, diceOf, journeys, START, useMoveEntry } from "../../board";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { Stage } from "../../domain/stage/Stage";
import { setupOf } from "../../domain/stage/setup";
import type { PageProps } from "../../lib/routes";
import { Button, Page, Problem, Spinner } from "../../ui";
import { DraftMenu } from "./DraftMenu";
import { loadWork } from "./drafts";
import { highlighted, type Input } from "./keys";
import { t } from "./messages";
import { Plays, Prompt, Tools } from "./Prompt";
import { Sheet } from "./Sheet";
import type { Work } from "./typist";
import { useTypist } from "./useTypist";
import { pairing } from "./words";
import "./transcribe.css";

const FACES = [1, 2, 3, 4, 5, 6];

export default function TranscribePage({ params: { id = "" } }: PageProps) {
  const work = loadWork(id);
  if (work) return <Transcript key={id} id={id} work={work} />;
  return (
    <Page title={t("title")} narrow>
      <Problem error={t("missing")} />
      <Button href="/study/transcribe">{t("toDrafts")}</Button>
    </Page>
  );
}

/** Enter and Space must not go on pressing whichever button was used last. */
const focusPanel = () =>
  document
    .querySelector<HTMLElement>(".stage-panel")
    ?.focus({ preventScroll: true, focusVisible: false });

function Transcript({ id, work }: { id: string; work: Work }) {
  const { typist, isKept } = useTypist(id, work, focusPanel);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const shown = typist.shown.value;
  const error = typist.error.value;
  // Only then is the page drawn again for a key that has to wait.
  const queue = error ? typist.work.value.queue : [];
  const game = shown?.sight.board;
  const turn = game?.turn ?? "white";
  const send = (...inputs: Input[]) => {
    focusPanel();
    typist.send(...inputs);
  };

  const entry = useMoveEntry({
    position: game?.board ?? START,
    turn,
    roll: game?.dice,
    legal: shown?.sight.legal,
    key: `${shown?.sight.game} ${shown?.sight.turn}`,
  });
  const isMoved = entry.complete && entry.steps.length > 0;
  useEffect(() => {
    if (!isMoved) return;
    const hops = entry.steps.map(({ source, target, hit }) => {
      return `${source > 24 ? "bar" : source}/${target || "off"}${hit ? "*" : ""}`;
    });
    send({ play: hops.join(" ") });
  }, [isMoved]);

  const chosen = shown?.sight.plays[highlighted(shown.desk, shown.sight) ?? -1];
  const arrows = entry.steps.length ? [] : journeys(chosen?.steps ?? []);
  const [firstDie] = shown?.desk.dice.length === 1 ? shown.desk.dice : [];
  const waiting = queue.filter((input) => typeof input === "string" && input.length === 1);

  return (
    <Stage
      title={pairing((shown ?? work).desk.draft)}
      back="/study/transcribe"
      status={game && <Situation setup={setupOf(game)} first="white" />}
      board={{
        ...entry.board,
        ...(firstDie && { dice: diceOf(turn, [firstDie, 0]) }),
        arrows,
        cube: game?.rules.cube ? cubeOf(setupOf(game)) : null,
      }}
      actions={
        <div class="transcript-pad">
          {FACES.map((value) => (
            <Button
              key={value}
              label={`${value}`}
              data-pace="free"
              onClick={() => send(`${value}`)}
            >
              <DieIcon value={value} color={turn} />
            </Button>
          ))}
          <Button icon={Ellipsis} label={t("menu")} onClick={() => setMenuOpen(true)} />
        </div>
      }
    >
      {!isKept && <Problem error={t("notKept")} />}
      {error && (
        <Problem
          error={`${error.message} ${t("waiting", { count: queue.length })} ${waiting.join("")}`}
          onRetry={() => send()}
        />
      )}
      {shown ? (
        <div class="transcript" aria-busy={typist.isBehind.value}>
          <Prompt {...shown} send={send} />
          <Tools {...shown} send={send} undoStep={entry.steps.length ? entry.undo : undefined} />
          <div class="transcript-lists">
            <Plays {...shown} send={send} />
            <Sheet {...shown} send={send} />
          </div>
        </div>
      ) : (
        !error && <Spinner />
      )}
      {isMenuOpen && <DraftMenu typist={typist} onClose={() => setMenuOpen(false)} />}
      {shown?.sight.winner && !shown.sight.faults.length && (
        <Button kind="primary" onClick={() => setMenuOpen(true)}>
          {t("finish")}
        </Button>
      )}
    </Stage>
  );
}
