import { Download, Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { annotationIn, NameField, NoteFields, textIn } from "../../domain/keeping/fields";
import { downloadCollection } from "../../domain/keeping/files";
import { LinkButton } from "../../domain/keeping/LinkDialog";
import { Pictures } from "../../domain/keeping/Pictures";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, confirmed, Dialog, Page, Problem, Spinner, toast } from "../../ui";
import { api } from "../../wire/api";
import type { KeptPosition } from "../../wire/types";
import { FormDialog } from "./FormDialog";
import { KeptPositions } from "./KeptPositions";
import { t } from "./messages";
import "./study.css";

const COLLECTION = "/api/collections/{collection_id}";
const POSITION = "/api/positions/{position_id}";

export default function CollectionPage({ params: { id = "" } }: PageProps) {
  const route = useLateRoute();
  const params = { path: { collection_id: id } };
  const { data, error, reload } = useLoad(() => api.get(COLLECTION, { params }), [id]);
  const [dialog, setDialog] = useState<"rename" | "export">();
  const close = () => setDialog(undefined);
  if (!data) {
    return (
      <Page title={t("tool.collections")} narrow>
        {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
      </Page>
    );
  }
  const { positions } = data;
  const name = data.name ?? "";

  const rename = (form: HTMLFormElement) =>
    api.put(COLLECTION, { params, body: { name: textIn(form, "name") } }).then(reload);

  async function remove() {
    if (!(await confirmed({ title: name, text: t("delete.text"), action: t("delete") }))) return;
    await api.delete(COLLECTION, { params });
    route("/study/collections", true);
  }

  return (
    <Page title={name} class="study-collection">
      <div class="row study-found">
        <p class="muted">
          {positions.length ? t("positions", { count: positions.length }) : t("empty")}
        </p>
        <div class="row">
          <LinkButton kind="collection" subject={id} />
          <Button icon={Download} onClick={() => setDialog("export")}>
            {t("export")}
          </Button>
          <Button icon={Pencil} label={t("rename")} onClick={() => setDialog("rename")} />
          <Button
            icon={Trash2}
            label={t("delete")}
            onClick={() => remove().catch((e) => toast(e.message))}
          />
        </div>
      </div>
      <KeptPositions
        positions={positions}
        actions={(each) => <Actions position={each} reload={reload} />}
      />
      {dialog === "export" && <ExportDialog id={id} onClose={close} />}
      {dialog === "rename" && (
        <FormDialog title={t("rename")} onSubmit={rename} onClose={close}>
          <NameField name={name} />
        </FormDialog>
      )}
    </Page>
  );
}

function Actions({ position, reload }: { position: KeptPosition; reload: () => void }) {
  const [isEditing, setEditing] = useState(false);
  const params = { path: { position_id: position.id } };
  const annotate = (form: HTMLFormElement) =>
    api.put(POSITION, { params, body: annotationIn(form) }).then(reload);

  async function remove() {
    if (await confirmed({ title: t("remove"), text: t("remove.text"), action: t("remove") })) {
      await api.delete(POSITION, { params }).then(reload, (error) => toast(error.message));
    }
  }

  return (
    <>
      <Button
        icon={Pencil}
        label={t("edit")}
        disabled={position.withheld}
        onClick={() => setEditing(true)}
      />
      <LinkButton kind="position" subject={position.id} look="icon" />
      <Button icon={Trash2} label={t("remove")} onClick={remove} />
      {isEditing && (
        <FormDialog title={t("edit")} onSubmit={annotate} onClose={() => setEditing(false)}>
          <NoteFields note={position.note} tags={position.tags} />
          <Pictures xgid={position.game.xgid} />
        </FormDialog>
      )}
    </>
  );
}

function ExportDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { busy, error, run } = useTask();
  return (
    <Dialog title={t("export")} onClose={onClose}>
      {(["anki", "xgid"] as const).map((format) => (
        <div key={format} class="field">
          <Button
            icon={Download}
            disabled={busy}
            onClick={() => run(() => downloadCollection(id, format))}
          >
            {t(`export.${format}`)}
          </Button>
          <small>{t(`export.${format}.hint`)}</small>
        </div>
      ))}
      {busy && <Spinner />}
      {error && <Problem error={error} />}
    </Dialog>
  );
}
