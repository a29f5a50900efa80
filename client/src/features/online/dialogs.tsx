import { OneTimeLink } from "../../domain/link/OneTimeLink";
import { SharedLink } from "../../domain/link/SharedLink";
import { Button, Dialog } from "../../ui";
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
  async function make() {
    const { ticket, seconds } = await api.post("/api/matches/{match_id}/ticket", {
      params: { path: { match_id: matchId } },
    });
    return { path: `/online/seat/${matchId}#${ticket}`, seconds };
  }
  return (
    <Dialog title={t("move")} onClose={onClose}>
      <OneTimeLink
        make={make}
        describe={(minutes) => t("move.text", { minutes })}
        onExpired={onClose}
      />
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
