import { useState } from "preact/hooks";
import { formatNumber } from "../../../lib/i18n";
import { stored } from "../../../lib/stored";
import { useTask } from "../../../lib/useTask";
import { Button, Dialog, Problem, Switch } from "../../../ui";
import type { RolloutQuestionOutput } from "../../../wire/types";
import { Select } from "../Select";
import type { Question } from "./examining";
import { t } from "./messages";
import { decimals } from "./units";
import { depthOf, nameOf } from "./words";

type Settings = Omit<RolloutQuestionOutput, "type" | "plays">;

const DEPTHS = [0, 1, 2];
const lastUsed = stored<Settings>("rollout", {
  games: 1296,
  plies: 0,
  cube_plies: 1,
  judge: "default",
  truncate: null,
  target_error: null,
  stop_early: true,
  seed: 0,
});

interface Props {
  plays: string[];
  onStart: (question: Question) => Promise<void>;
  onClose: () => void;
}

export function RolloutDialog({ plays, onStart, onClose }: Props) {
  const [settings, setSettings] = useState(lastUsed.value);
  const starting = useTask();
  const change = (changes: Partial<Settings>) => setSettings({ ...settings, ...changes });
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    starting.run(async () => {
      await onStart({ type: "rollout", plays, ...settings });
      lastUsed.value = settings;
      onClose();
    });
  };
  return (
    <Dialog title={t("rollout.title")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {plays.length > 0 && <p>{plays.map((play) => nameOf(play)).join(" · ")}</p>}
        <div class="setup-fields">
          <Select
            label={t("rollout.games")}
            value={settings.games}
            options={[216, 648, 1296, 2592, 5184]}
            name={formatNumber}
            onChange={(games) => change({ games })}
          />
          <Select
            label={t("rollout.truncate")}
            value={settings.truncate}
            options={[null, 5, 7, 11, 15]}
            name={(count) => (count ? t("rollout.rolls", { count }) : t("never"))}
            onChange={(truncate) => change({ truncate })}
          />
          <Select
            label={t("rollout.plies")}
            value={settings.plies}
            options={DEPTHS}
            name={depthOf}
            onChange={(plies) => change({ plies })}
          />
          <Select
            label={t("rollout.cubePlies")}
            value={settings.cube_plies}
            options={DEPTHS}
            name={depthOf}
            onChange={(cube_plies) => change({ cube_plies })}
          />
          <Select
            label={t("rollout.error")}
            value={settings.target_error}
            options={[null, 0.02, 0.01, 0.005, 0.002]}
            name={(error) => (error ? decimals(error, 3) : t("never"))}
            onChange={(target_error) => change({ target_error })}
          />
          <label class="field">
            {t("rollout.seed")}
            <input
              type="number"
              required
              min={0}
              max={999_999_999}
              defaultValue={String(settings.seed)}
              onInput={(event) => change({ seed: event.currentTarget.valueAsNumber })}
            />
          </label>
        </div>
        <Switch
          label={t("large")}
          hint={t("large.hint")}
          checked={settings.judge === "large"}
          onChange={(on) => change({ judge: on ? "large" : "default" })}
        />
        <Switch
          label={t("rollout.early")}
          checked={settings.stop_early}
          onChange={(stop_early) => change({ stop_early })}
        />
        <small>{t("rollout.about")}</small>
        {starting.error && <Problem error={starting.error} />}
        <Button kind="primary" type="submit">
          {t("start")}
        </Button>
      </form>
    </Dialog>
  );
}
