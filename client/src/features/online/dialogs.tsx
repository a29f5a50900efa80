import { useEffect } from "preact/hooks";
import { SharedLink } from "../../domain/link/SharedLink";
import { useLoad } from "../../lib/useLoad";
import { Button, Dialog, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

interface Props {
  matchId: string;
  onClose: () => void;
}

export function WatchDialog({ matchId, onClose }: Props) {
  return (
    <Dialog title={t("watch.invite")} onClose={onClose}>
      <p>{t("watch.text")}</p>
      <SharedLink path={`/match/${matchId}`} />
    </Dialog>
  );
}

export function MoveDialog({ matchId, onClose }: Props) {
  const { data, error, reload } = useLoad(
    () => api.post("/api/matches/{match_id}/ticket", { params: { path: { match_id: matchId } } }),
    [matchId],
  );
  useEffect(() => {
    if (!data) return;
    const timer = setTimeout(onClose, 1000 * data.seconds);
    return () => clearTimeout(timer);
  }, [data]);
  return (
    <Dialog title={t("move")} onClose={onClose}>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && (
        <>
          <p>{t("move.text", { minutes: data.seconds / 60 })}</p>
          <SharedLink path={`/online/seat/${matchId}#${data.ticket}`} />
        </>
      )}
    </Dialog>
  );
}

export function SignInThereDialog({ onClose }: Props) {
  return (
    <Dialog title={t("move")} onClose={onClose}>
      <p>{t("move.account")}</p>
      <Button href="/account">{t("move.account.link")}</Button>
    </Dialog>
  );
}
