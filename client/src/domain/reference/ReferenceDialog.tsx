import { BookOpen } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLoad } from "../../lib/useLoad";
import { Button, Dialog, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { Markup } from "./Markup";
import { t } from "./messages";
import { Reference } from "./Reference";

export function ReferenceDialog(props: { term?: string; onClose: () => void }) {
  const { data, error, reload } = useLoad(() => api.get("/api/course/reference"), []);
  const [term, setTerm] = useState(props.term);
  const entry = data?.glossary.find(({ id }) => id === term);
  return (
    <Dialog title={entry?.title ?? t("reference.title")} wide={!term} onClose={props.onClose}>
      {error ? (
        <Problem error={error} onRetry={reload} />
      ) : !data ? (
        <Spinner />
      ) : entry ? (
        <>
          <p>
            <Markup text={entry.text} onTerm={setTerm} />
          </p>
          <Button icon={BookOpen} onClick={() => setTerm(undefined)}>
            {t("reference.title")}
          </Button>
        </>
      ) : (
        <Reference reference={data} />
      )}
    </Dialog>
  );
}
