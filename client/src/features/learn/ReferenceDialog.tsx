import { BookOpen } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLoad } from "../../lib/useLoad";
import { Button, Dialog, Problem, Spinner } from "../../ui";
import { loadReference } from "./api";
import { t } from "./messages";
import { Prose } from "./Prose";
import { Reference } from "./Reference";

export function ReferenceDialog(props: { term?: string; onClose: () => void }) {
  const { data, error, reload } = useLoad(loadReference, []);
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
            <Prose text={entry.text} onTerm={setTerm} />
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
