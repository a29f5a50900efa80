import { t } from "./messages";

// The server's limits.
const LONGEST_NAME = 100;
const LONGEST_NOTE = 2000;
const TAGS = String.raw`[\s,]*([^\s,]{1,40}([\s,]+|$)){0,20}`;

export const textIn = (form: HTMLFormElement, name: string) =>
  String(new FormData(form).get(name) ?? "").trim();

/** What `NoteFields` hold. */
export const annotationIn = (form: HTMLFormElement) => ({
  note: textIn(form, "note"),
  tags: textIn(form, "tags")
    .split(/[\s,]+/)
    .filter(Boolean),
});

export function NoteFields({ note = "", tags = [] }: { note?: string; tags?: string[] }) {
  return (
    <>
      <label class="field">
        {t("note")}
        <textarea name="note" rows={3} maxLength={LONGEST_NOTE} dir="auto" defaultValue={note} />
      </label>
      <label class="field">
        {t("tags")}
        <input
          name="tags"
          pattern={TAGS}
          title={t("tags.limit")}
          placeholder={t("tags.hint")}
          autocapitalize="none"
          defaultValue={tags.join(" ")}
        />
      </label>
    </>
  );
}

export function NameField({ name }: { name: string }) {
  return (
    <label class="field">
      {t("name")}
      <input name="name" required pattern=".*\S.*" maxLength={LONGEST_NAME} defaultValue={name} />
    </label>
  );
}
