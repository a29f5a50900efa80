import { Dices, Flag, Grid3x3, Repeat, Scale, Telescope } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { addressOf } from "../../../domain/stage/setup";
import { Button, Problem, Spinner } from "../../../ui";
import type { PositionView, Verdict } from "../../../wire/types";
import { Select } from "../Select";
import { DiceMap } from "./DiceMap";
import { Unfinished } from "./examining";
import { Cube, Plays } from "./Lines";
import { t } from "./messages";
import { Race } from "./Race";
import { RolloutDialog } from "./RolloutDialog";
import { ScoreTable } from "./ScoreTable";
import { SearchDialog } from "./SearchDialog";
import { TakePoints } from "./TakePoints";
import { UnitChoice } from "./units";
import type { Verdicts } from "./useVerdicts";
import { depthOf, methodOf } from "./words";
import "./expert.css";

const MOST_TICKED = 5;
const CLOSE = 0.03;
const TOOLS = [
  { name: "scores", icon: Grid3x3 },
  { name: "dice", icon: Dices },
  { name: "cube", icon: Scale },
  { name: "race", icon: Flag },
  { name: "search", icon: Telescope },
  { name: "rollout", icon: Repeat },
] as const;

interface Props {
  position: PositionView;
  verdicts: Verdicts;
  /** The notation of a play that has been made on the board. */
  tried?: string;
}

/** The panel for a strong player. Give it the position as its key. */
export function Expert({ position, verdicts, tried }: Props) {
  const { game } = position;
  const { figures, following, verdict, looks } = verdicts;
  const [dialog, setDialog] = useState<(typeof TOOLS)[number]["name"]>();
  const [ownTicks, setTicks] = useState<string[]>();

  const ticked = ownTicks ?? (game.dice && verdict ? contenders(verdict) : []);
  useEffect(() => {
    if (tried && !ticked.includes(tried)) setTicks([...ticked.slice(0, MOST_TICKED - 1), tried]);
  }, [tried]);

  if (figures.error) return <Problem error={figures.error} onRetry={figures.reload} />;
  if (!figures.data || !verdict) return <Spinner />;
  const { scale, race } = figures.data;
  const table = { verdict, scale, color: game.turn ?? "white" };
  const shared = { position, onClose: () => setDialog(undefined) };
  const starting = { plays: ticked, onStart: verdicts.start, onClose: shared.onClose };
  const lacksPlays = Boolean(game.dice) && !ticked.length;
  const methods = new Map(looks.map((look) => [look.job.id, methodOf(look.question)]));

  return (
    <div class="expert">
      <div class="expert-tools">
        {TOOLS.filter(({ name }) => name !== "race" || race).map(({ name, icon }) => (
          <Button
            key={name}
            icon={icon}
            disabled={lacksPlays && (name === "dice" || name === "rollout")}
            onClick={() => setDialog(name)}
          >
            {t(`${name}.title`)}
          </Button>
        ))}
      </div>
      <Unfinished following={following}>
        {following.data && methodOf(following.data.question)}
      </Unfinished>
      {game.dice ? (
        <Plays
          {...table}
          selected={verdicts.selected}
          onSelect={verdicts.pick}
          ticked={ticked}
          mayTick={ticked.length < MOST_TICKED}
          onTick={setTicks}
        />
      ) : (
        <Cube {...table} isDoubled={game.phase === "doubled"} />
      )}
      {following.data?.question.type === "rollout" && following.data.job.state === "done" && (
        <small>{methodOf(following.data.question)}</small>
      )}
      {game.dice && <small>{t("ticks", { most: MOST_TICKED })}</small>}
      {scale && <UnitChoice />}
      {looks.length > 0 && (
        <Select
          label={t("shown")}
          value={verdicts.job ?? ""}
          options={["", ...methods.keys()]}
          name={(job) => methods.get(job) ?? depthOf(2)}
          onChange={verdicts.show}
        />
      )}
      {verdicts.elsewhere.map(({ job, position }) => (
        <a key={job.id} href={addressOf(position)}>
          {t("elsewhere")}
        </a>
      ))}
      {dialog === "scores" && <ScoreTable {...shared} />}
      {dialog === "dice" && <DiceMap {...shared} plays={ticked} scale={scale} />}
      {dialog === "cube" && <TakePoints {...shared} figures={figures.data} />}
      {dialog === "race" && race && <Race {...shared} race={race} />}
      {dialog === "search" && <SearchDialog {...starting} />}
      {dialog === "rollout" && <RolloutDialog {...starting} />}
    </div>
  );
}

/** The best two plays, and any that are close behind. */
function contenders({ lines }: Verdict): string[] {
  const best = lines[0]?.equity ?? 0;
  const close = lines.filter((line, rank) => rank < 2 || best - line.equity < CLOSE);
  return close.slice(0, MOST_TICKED).map((line) => line.name);
}
