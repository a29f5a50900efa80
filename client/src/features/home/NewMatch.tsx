import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { COLORS } from "../../board";
import { type Terms, termsOf } from "../../domain/match/presets";
import { RulesForm } from "../../domain/match/RulesForm";
import { LevelChoice, level, useStart } from "../../domain/match/start";
import type { PageProps } from "../../lib/routes";
import { settings } from "../../lib/settings";
import { stored } from "../../lib/stored";
import { Button, Choice, Page, Problem, Switch } from "../../ui";
import type { Side } from "../../wire/types";
import { t } from "./messages";
import "./home.css";

const LONGEST_NAME = 30;

const chosenTerms = stored<Terms | null>("terms", null);
const color = stored<Side>("color", "white", COLORS);
const names: Record<Side, Signal<string>> = {
  white: stored("name.white", ""),
  black: stored("name.black", ""),
};

const SideLabel = ({ side }: { side: Side }) => (
  <span>
    <span class={`chip ${side}`} /> {t(side)}
  </span>
);

export default function NewMatch({ query }: PageProps) {
  const [mode, setMode] = useState<"computer" | "device">(
    query.mode === "device" ? "device" : "computer",
  );
  const { start, error } = useStart();
  const terms = chosenTerms.value ?? termsOf();

  const onSubmit = (event: Event) => {
    event.preventDefault();
    const players =
      mode === "device"
        ? { name: names.white.value, opponent_name: names.black.value }
        : { level: level.value, color: color.value };
    start({ mode, ...terms, ...players });
  };

  return (
    <Page title={t("new.title")} class="new-match">
      <form onSubmit={onSubmit}>
        <section class="card stack">
          <Choice
            label={t("opponent")}
            options={(["computer", "device"] as const).map((value) => ({
              value,
              label: t(`opponent.${value}`),
            }))}
            value={mode}
            onChange={setMode}
          />
          {mode === "computer" ? (
            <>
              <LevelChoice />
              <Choice
                label={t("color")}
                options={COLORS.map((value) => ({ value, label: <SideLabel side={value} /> }))}
                value={color.value}
                onChange={(value) => (color.value = value)}
              />
              <Switch
                label={t("tutor")}
                hint={t("tutor.hint")}
                checked={settings.tutor.value}
                onChange={(on) => (settings.tutor.value = on)}
              />
            </>
          ) : (
            <>
              {COLORS.map((side) => (
                <label key={side} class="field">
                  <SideLabel side={side} />
                  <input
                    value={names[side].value}
                    placeholder={t("name")}
                    maxLength={LONGEST_NAME}
                    autocomplete="off"
                    onInput={(event) => (names[side].value = event.currentTarget.value)}
                  />
                </label>
              ))}
              <Switch
                label={t("turnBoard")}
                hint={t("turnBoard.hint")}
                checked={settings.turnBoard.value}
                onChange={(on) => (settings.turnBoard.value = on)}
              />
            </>
          )}
        </section>
        <section class="card stack">
          <RulesForm value={terms} onChange={(value) => (chosenTerms.value = value)} />
        </section>
        <div class="new-match-start stack">
          {error && <Problem error={error} />}
          <Button kind="primary" type="submit">
            {t("new.start")}
          </Button>
        </div>
      </form>
    </Page>
  );
}
