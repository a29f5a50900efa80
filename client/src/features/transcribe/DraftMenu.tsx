import { Download, Keyboard, Pencil, ScanSearch } from "lucide-preact";
import { useState } from "preact/hooks";
import { download } from "../../lib/download";
import { useLateRoute } from "../../lib/useLateRoute";
import { useTask } from "../../lib/useTask";
import { Dialog, Problem, Spinner } from "../../ui";
import { api, asFile } from "../../wire/api";
import type { MatchFormat } from "../../wire/types";
import { type Details, DetailsForm } from "./DetailsForm";
import { PICKS } from "./keys";
import { t } from "./messages";
import type { Typist } from "./typist";

const FORMATS = ["mat", "sgf", "json"] as const;
const KEYS = [
  ["1…6", "dice"],
  [`↵ ↑ ↓ ${PICKS.join(" ")}`, "pick"],
  ["␣ 8/5 6/5 ↵", "type"],
  ["d t p b", "cube"],
  ["r", "resign"],
  ["!", "stands"],
  ["⌫", "back"],
  ["←", "previous"],
  ["→", "next"],
  ["End", "end"],
  ["n", "marked"],
  ["+", "insert"],
  ["-", "delete"],
  ["x", "swap"],
  ["u", "undo"],
] as const;

export function DraftMenu({ typist, onClose }: { typist: Typist; onClose: () => void }) {
  const route = useLateRoute();
  const task = useTask();
  const [sheet, setSheet] = useState<"details" | "keys">();

  async function exported(format: MatchFormat) {
    // A roll that has been typed gets its highlighted play.
    await typist.send("End");
    const count = typist.shown.peek()?.sight.faults.length;
    if (count) throw new Error(`${t("marked", { count })} ${t("mendFirst")}`);
    const body = typist.work.peek().desk.draft;
    if (!body.games.length) throw new Error(t("empty"));
    return api.post("/api/transcripts/export", { body, params: { query: { format } } });
  }

  async function review() {
    const { text } = await exported("json");
    const { id } = await api.post("/api/reviews", asFile(new Blob([text])));
    route(`/review/${id}`);
  }

  async function save(format: MatchFormat) {
    const { name, text } = await exported(format);
    download(new Blob([text]), name);
  }

  function revise(details: Details) {
    const { desk, queue } = typist.work.peek();
    typist.resume({ desk: { ...desk, draft: { ...details, games: desk.draft.games } }, queue });
    onClose();
  }

  return (
    <Dialog
      title={t(sheet ?? "menu")}
      onClose={onClose}
      onBack={sheet && (() => setSheet(undefined))}
    >
      {sheet === "details" && (
        <DetailsForm details={typist.work.peek().desk.draft} action={t("save")} onSubmit={revise} />
      )}
      {sheet === "keys" && (
        <dl class="transcript-keys">
          {KEYS.flatMap(([keys, name]) => [
            <dt key={keys}>
              <code>{keys}</code>
            </dt>,
            <dd key={name}>{t(`key.${name}`)}</dd>,
          ])}
        </dl>
      )}
      {!sheet && (
        <div class="menu">
          <button type="button" onClick={() => task.run(review)}>
            <ScanSearch aria-hidden />
            {t("review")}
          </button>
          {FORMATS.map((format) => (
            <button key={format} type="button" onClick={() => task.run(() => save(format))}>
              <Download aria-hidden />
              {t(`download.${format}`)}
            </button>
          ))}
          <button type="button" onClick={() => setSheet("details")}>
            <Pencil aria-hidden />
            {t("details")}
          </button>
          <button type="button" onClick={() => setSheet("keys")}>
            <Keyboard aria-hidden />
            {t("keys")}
          </button>
        </div>
      )}
      {task.busy && <Spinner />}
      {task.error && <Problem error={task.error} />}
    </Dialog>
  );
}
