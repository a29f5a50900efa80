import { useState } from "preact/hooks";
import { Board, START } from "../../board";
import { LANGUAGES, language, languageName, loadLanguage } from "../../lib/i18n";
import { BOARD_STYLES, HOME_SIDES, SPEEDS, settings, TAP_MODES, THEMES } from "../../lib/settings";
import { Choice, Switch, toast } from "../../ui";
import { t } from "./messages";
import "./settings.css";

type Flag =
  | "numbers"
  | "pips"
  | "sound"
  | "autoRoll"
  | "autoForced"
  | "autoRace"
  | "turnBoard"
  | "tutor"
  | "plain";

function Option({ name }: { name: Flag }) {
  return (
    <Switch
      label={t(name)}
      hint={t(`${name}.hint`)}
      checked={settings[name].value}
      onChange={(checked) => (settings[name].value = checked)}
    />
  );
}

function bound<T>(setting: { value: T }, values: readonly T[], label: (value: T) => string) {
  return {
    options: values.map((value) => ({ value, label: label(value) })),
    value: setting.value,
    onChange: (value: T) => (setting.value = value),
  };
}

function LanguageChoice() {
  const [asked, setAsked] = useState(language.value);
  function choose(code: string) {
    setAsked(code);
    loadLanguage(code).catch(() => {
      setAsked(language.peek());
      toast(t("language.failed"));
    });
  }
  return (
    <Choice
      label={t("language")}
      options={LANGUAGES.map((value) => ({
        value,
        label: <span lang={value}>{languageName(value)}</span>,
      }))}
      value={asked}
      onChange={choose}
    />
  );
}

export function SettingsForm() {
  const styles = BOARD_STYLES.map((value) => ({
    value,
    label: (
      <>
        <span class="settings-swatch" aria-hidden>
          <Board position={START} boardStyle={value} numbers={false} fill />
        </span>
        {t(`style.${value}`)}
      </>
    ),
  }));
  return (
    <>
      <section class="card stack settings-group">
        <h2>{t("group.look")}</h2>
        <LanguageChoice />
        <Choice label={t("theme")} {...bound(settings.theme, THEMES, (v) => t(`theme.${v}`))} />
        <Choice
          label={t("style")}
          {...bound(settings.boardStyle, BOARD_STYLES, String)}
          options={styles}
        />
        <Choice
          label={t("home")}
          {...bound(settings.homeSide, HOME_SIDES, (v) => t(`home.${v}`))}
        />
        <Choice label={t("speed")} {...bound(settings.speed, SPEEDS, (v) => t(`speed.${v}`))} />
        <Option name="numbers" />
        <Option name="pips" />
        <Option name="sound" />
      </section>
      <section class="card stack settings-group">
        <h2>{t("group.play")}</h2>
        <Choice
          label={t("tap")}
          hint={t(`tap.${settings.tapMode.value}.hint`)}
          {...bound(settings.tapMode, TAP_MODES, (v) => t(`tap.${v}`))}
        />
        <Option name="tutor" />
        <Option name="plain" />
        <Option name="autoRoll" />
        <Option name="autoForced" />
        <Option name="autoRace" />
        <Option name="turnBoard" />
      </section>
    </>
  );
}
