import { Reference } from "../../domain/reference/Reference";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

export default function ReferencePage() {
  const { data, error, reload } = useLoad(() => api.get("/api/course/reference"), []);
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
