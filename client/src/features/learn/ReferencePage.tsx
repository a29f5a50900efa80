import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { loadReference } from "./api";
import { t } from "./messages";
import { Reference } from "./Reference";

export default function ReferencePage() {
  const { data, error, reload } = useLoad(loadReference, []);
  return (
    <Page title={t("reference.title")} narrow>
      {error ? (
        <Problem error={error} onRetry={reload} />
      ) : data ? (
        <Reference reference={data} term={location.hash.slice(1)} standalone />
      ) : (
        <Spinner />
      )}
    </Page>
  );
}
