import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { lengthName } from "../../domain/match/names";
import { termsOf } from "../../domain/match/presets";
import { Button, confirmed, Page } from "../../ui";
import { type Details, DetailsForm } from "./DetailsForm";
import { addDraft, draftIds, loadWork, MOST_DRAFTS, removeDraft, VERSION } from "./drafts";
import { t } from "./messages";
import { pairing } from "./words";
import "./transcribe.css";

const USUAL_LENGTH = 7;

export default function DraftsPage() {
  const { route } = useLocation();
  const [ids, setIds] = useState(draftIds);
  const blank: Details = {
    ...{ version: VERSION, white: "", black: "", event: "", date: "" },
    ...{ ...termsOf("match"), length: USUAL_LENGTH },
  };
  const begin = (details: Details) =>
    route(`/study/transcribe/${addDraft({ ...details, games: [] })}`);

  return (
    <Page title={t("title")} narrow>
      <p class="muted">{t("introduction")}</p>
      {ids.map((id) => (
        <Listed key={id} id={id} onRemoved={() => setIds(draftIds())} />
      ))}
      <section class="card stack">
        <h2>{t("new")}</h2>
        {ids.length < MOST_DRAFTS ? (
          <DetailsForm details={blank} action={t("begin")} onSubmit={begin} />
        ) : (
          <p>{t("tooManyDrafts", { most: MOST_DRAFTS })}</p>
        )}
      </section>
    </Page>
  );
}

function Listed({ id, onRemoved }: { id: string; onRemoved: () => void }) {
  const draft = loadWork(id)?.desk.draft;
  const title = draft ? pairing(draft) : t("unreadable");
  const remove = async () => {
    if (!(await confirmed({ title, text: t("remove.text"), action: t("remove") }))) return;
    removeDraft(id);
    onRemoved();
  };
  const facts = draft && [
    ...[lengthName(draft.length), draft.event, draft.date],
    t("turns", { count: draft.games.flat().length }),
  ];
  return (
    <div class="card transcript-draft">
      <a href={`/study/transcribe/${id}`}>
        <strong>{title}</strong>
        <small>{facts?.filter(Boolean).join(" · ")}</small>
      </a>
      <Button kind="quiet" icon={Trash2} label={t("remove")} onClick={remove} />
    </div>
  );
}
