import { Bookmark, Library, Link } from "lucide-preact";
import { useState } from "preact/hooks";
import { stored } from "../../lib/stored";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { askingFirst, Button, Dialog, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { CollectionView, ReviewedTurn } from "../../wire/types";
import { annotationIn, NameField, NoteFields, textIn } from "./fields";
import { LinkDialog } from "./LinkDialog";
import { t } from "./messages";
import { Pictures } from "./Pictures";

const NEW = "";
const lastUsed = stored("keeping.collection", NEW);

interface Props {
  xgid: string;
  /** The decision in one's own review that this is. Its verdict is then kept too. */
  turn?: ReviewedTurn;
  /** Shows only its icon. */
  compact?: boolean;
}

/** For any board: keeps the position in a collection, links to it, or makes a picture of it. */
export function SaveButton({ compact, ...position }: Props) {
  const [isOpen, setOpen] = useState(false);
  const label = compact ? t("save.position") : undefined;
  return (
    <>
      <Button icon={Bookmark} label={label} onClick={() => setOpen(true)}>
        {!compact && t("save")}
      </Button>
      {isOpen && <SaveDialog {...position} onClose={() => setOpen(false)} />}
    </>
  );
}

interface Saved {
  collection: CollectionView;
  id: string;
}

function SaveDialog({ onClose, ...position }: Props & { onClose: () => void }) {
  const [saved, setSaved] = useState<Saved>();
  const [isLinking, setLinking] = useState(false);
  const [isEdited, setEdited] = useState(false);
  if (saved && isLinking) {
    return <LinkDialog kind="position" subject={saved.id} onClose={onClose} />;
  }
  return (
    <Dialog title={t("save.position")} onClose={askingFirst(isEdited && !saved, onClose)}>
      {saved ? (
        <>
          <p class="notice good" role="status">
            {t("saved", { name: saved.collection.name })}
          </p>
          <div class="row">
            <Button icon={Link} onClick={() => setLinking(true)}>
              {t("link.make")}
            </Button>
            <Button icon={Library} href={`/study/collections/${saved.collection.id}`}>
              {t("open")}
            </Button>
          </div>
        </>
      ) : (
        <SaveForm {...position} onEdited={() => setEdited(true)} onSaved={setSaved} />
      )}
      <Pictures xgid={position.xgid} />
    </Dialog>
  );
}

function SaveForm({
  xgid,
  turn,
  onEdited,
  onSaved,
}: Props & { onEdited: () => void; onSaved: (saved: Saved) => void }) {
  const { data: collections, ...loading } = useLoad(() => api.get("/api/collections"), []);
  const [picked, setPicked] = useState<string>();
  const { busy, error, run } = useTask();
  if (!collections) {
    return loading.error ? <Problem error={loading.error} onRetry={loading.reload} /> : <Spinner />;
  }
  const wanted = collections.find(({ id }) => id === (picked ?? lastUsed.value));
  const chosen = picked === NEW ? undefined : (wanted ?? collections[0]);

  async function save(form: HTMLFormElement) {
    const body = { position: turn ?? xgid, ...annotationIn(form) };
    const name = textIn(form, "name");
    const collection = chosen ?? (await api.post("/api/collections", { body: { name } }));
    lastUsed.value = collection.id;
    // Should the position be refused, another try must not make another collection.
    setPicked(collection.id);
    if (!chosen) loading.reload();
    const params = { path: { collection_id: collection.id } };
    const { id } = await api.post("/api/collections/{collection_id}/positions", { params, body });
    onSaved({ collection, id });
  }

  return (
    <form
      class="stack"
      onInput={onEdited}
      onSubmit={(event) => {
        event.preventDefault();
        run(() => save(event.currentTarget));
      }}
    >
      {collections.length > 0 && (
        <label class="field">
          {t("collection")}
          <select value={chosen?.id ?? NEW} onChange={(e) => setPicked(e.currentTarget.value)}>
            {collections.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
            <option value={NEW}>{t("collection.new")}</option>
          </select>
        </label>
      )}
      {!chosen && <NameField name={collections.length ? "" : t("collection.first")} />}
      <NoteFields />
      {error && <Problem error={error} />}
      <Button kind="primary" type="submit" disabled={busy}>
        {t("save")}
      </Button>
    </form>
  );
}
