import {
  CircleStop,
  LogOut,
  type LucideIcon,
  Play,
  SlidersHorizontal,
  Trash2,
} from "lucide-preact";
import { useLocation } from "preact-iso/router";
import { DownloadLink } from "../../domain/link/DownloadLink";
import { SharedLink } from "../../domain/link/SharedLink";
import { useTask } from "../../lib/useTask";
import { confirmed, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";
import { situationOf } from "./reading";
import { about, type Live } from "./useEvent";

/** What is seldom needed: files, the link, leaving, and ending the event. */
export function EventMenu({ event, refresh, onClose }: Live & { onClose: () => void }) {
  const { id, status, organising, terms } = event;
  const { route } = useLocation();
  const { error, run } = useTask();
  const situation = situationOf(event);
  const isPlaying = situation?.kind === "match" && situation.pairing.status === "playing";
  const mayLeave =
    situation && !isPlaying && !["out", "withdrawn", "over"].includes(situation.kind);
  const leaving = `${t("withdraw.text")} ${t(`withdraw.${terms.system}`)}`;

  function step(Icon: LucideIcon, action: string, text: string, request: () => Promise<unknown>) {
    async function take(): Promise<void> {
      if (await confirmed({ title: event.name, text, action }))
        run(() => request().then(onClose).finally(refresh));
    }
    return (
      <button type="button" onClick={take}>
        <Icon aria-hidden />
        {action}
      </button>
    );
  }
  const file = (name: "standings.csv" | "results.csv" | "matches.zip") => (
    <DownloadLink href={`/api/events/${id}/${name}`}>{t(`file.${name}`)}</DownloadLink>
  );

  return (
    <Dialog title={event.name} onClose={onClose}>
      {error && <Problem error={error} />}
      <div class="menu">
        {status !== "open" && file("standings.csv")}
        {status !== "open" && file("results.csv")}
        {event.matches_played > 0 && file("matches.zip")}
        {mayLeave &&
          step(LogOut, t("leave"), status === "open" ? t("leave.text") : leaving, () =>
            api.post("/api/events/{event_id}/leave", about(id)),
          )}
        {organising && (
          <a href={`/events/${id}/terms`}>
            <SlidersHorizontal aria-hidden />
            {t(status === "open" ? "amend" : "rename")}
          </a>
        )}
        {organising &&
          status === "stopped" &&
          step(Play, t("resume"), t("resume.text"), () =>
            api.post("/api/events/{event_id}/start", about(id)),
          )}
        {organising &&
          (status === "running"
            ? step(CircleStop, t("stop"), t("stop.text"), () =>
                api.post("/api/events/{event_id}/stop", about(id)),
              )
            : step(Trash2, t("delete"), t("delete.text"), () =>
                api.delete("/api/events/{event_id}", about(id)).then(() => route("/events", true)),
              ))}
      </div>
      {status !== "open" && <SharedLink path={`/events/${id}`} />}
    </Dialog>
  );
}
