import { UserCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { isPassing, usePolling } from "../../domain/jobs/usePolling";
import { type Loaded, useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { askingFirst, Button, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { Coverage, NameInFiles } from "../../wire/types";
import { t } from "./messages";

const POLLING_MS = 3000;
const NAMES_SHOWN = 12;

/** `stamp` changes when a search may find something else. */
export function useCoverage(): Loaded<Coverage> & { stamp: string } {
  const loaded = useLoad(() => api.get("/api/search/coverage"), [], isPassing);
  const { data } = loaded;
  usePolling(loaded, Boolean(data?.waiting), POLLING_MS);
  const own = data?.names.filter((name) => name.own);
  return { ...loaded, stamp: JSON.stringify([data?.matches, data?.waiting, own]) };
}

/** What is searched, and a way to add each thing that is not. */
export function CoverageNotes({ data, error, reload }: Loaded<Coverage>) {
  const [isNaming, setNaming] = useState(false);
  const queueing = useTask();
  if (!data) return error ? <Problem error={error} onRetry={reload} /> : null;
  const { matches, names, undecided, unreviewed, waiting } = data;
  const mustName = undecided > 0 && names.length > 0 && !names.some((name) => name.own);

  async function reviewAll() {
    while ((await api.post("/api/search/unreviewed")).left);
    reload();
  }

  const naming = names.length > 0 && (
    <Button kind={mustName ? "primary" : "quiet"} icon={UserCheck} onClick={() => setNaming(true)}>
      {t("names")}
    </Button>
  );
  return (
    <>
      {mustName ? (
        <p class="notice info">
          <span>{t("names.ask", { count: undecided })}</span>
          {naming}
        </p>
      ) : (
        <p class="row muted study-coverage">
          <span>
            {matches || undecided ? t("matches", { count: matches }) : t("nothingYet")}{" "}
            {undecided > 0 && t("undecided", { count: undecided })}{" "}
            {!matches && <a href="/review">{t("toReview")}</a>}
          </span>
          {naming}
        </p>
      )}
      {unreviewed > 0 && (
        <p class="notice info">
          <span>{t("unreviewed", { count: unreviewed })}</span>
          <Button disabled={queueing.busy} onClick={() => queueing.run(reviewAll)}>
            {t("unreviewed.review", { count: unreviewed })}
          </Button>
        </p>
      )}
      {queueing.error && <Problem error={queueing.error} />}
      {waiting > 0 && (
        <p class="loading study-waiting">
          <span class="spinner" />
          <a href="/review">{t("waiting", { count: waiting })}</a>
        </p>
      )}
      {isNaming && <Names names={names} onSaved={reload} onClose={() => setNaming(false)} />}
    </>
  );
}

function Names(props: { names: NameInFiles[]; onSaved: () => void; onClose: () => void }) {
  const { names, onSaved, onClose } = props;
  const [changed, setChanged] = useState(new Map<string, boolean>());
  const [sought, setSought] = useState("");
  const { busy, error, run } = useTask();
  const found = names.filter(({ name }) => name.toLowerCase().includes(sought.toLowerCase()));
  const answers = names.flatMap(({ name, own }) =>
    changed.get(name) === !own ? [[name, !own]] : [],
  );

  async function save() {
    await api.put("/api/search/names", { body: { own: Object.fromEntries(answers) } });
    onSaved();
    onClose();
  }

  return (
    <Dialog title={t("names")} onClose={askingFirst(answers.length > 0, onClose)}>
      <p>{t("names.text")}</p>
      {names.length > NAMES_SHOWN && (
        <input
          type="search"
          aria-label={t("names.find")}
          placeholder={t("names.find")}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      <div class="study-names">
        {found.slice(0, NAMES_SHOWN).map(({ name, files, own }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={changed.get(name) ?? own}
              onChange={(e) => setChanged(new Map(changed).set(name, e.currentTarget.checked))}
            />
            <bdi>{name}</bdi>
            <small>{t("names.files", { count: files })}</small>
          </label>
        ))}
      </div>
      {error && <Problem error={error} />}
      <Button kind="primary" disabled={busy} onClick={() => run(save)}>
        {t("done")}
      </Button>
    </Dialog>
  );
}
