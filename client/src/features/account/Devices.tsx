import { LogOut, QrCode } from "lucide-preact";
import { language } from "../../lib/i18n";
import type { Loaded } from "../../lib/useLoad";
import { Button, confirmed, Problem, toast } from "../../ui";
import { api } from "../../wire/api";
import type { SessionList, SessionView } from "../../wire/types";
import { t } from "./messages";

const day = (time: string) =>
  new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });

export const endSession = (session: string) =>
  api.delete("/api/account/sessions/{session}", { params: { path: { session } } });

function Device({ session, onEnd }: { session: SessionView; onEnd: () => void }) {
  const device = session.device || t("device.unknown");
  return (
    <li>
      <span>
        <strong>{device}</strong>
        <small>{t("device.dates", { first: day(session.created), last: day(session.seen) })}</small>
      </span>
      {session.current ? (
        <span class="badge info">{t("device.this")}</span>
      ) : (
        <Button kind="quiet" icon={LogOut} label={t("device.end", { device })} onClick={onEnd} />
      )}
    </li>
  );
}

interface Props {
  sessions: Loaded<SessionList>;
  onLink: () => void;
}

export function Devices({ sessions: { data, error, reload }, onLink }: Props) {
  async function end(title: string, request: () => Promise<unknown>): Promise<void> {
    if (!(await confirmed({ title, text: t("device.end.text"), action: t("signOut") }))) return;
    await request().catch((error: Error) => toast(error.message));
    reload();
  }

  return (
    <section class="card stack">
      <h2>{t("devices")}</h2>
      {error && <Problem error={error} onRetry={reload} />}
      <ul class="account-devices">
        {data?.sessions.map((session) => (
          <Device
            key={session.id}
            session={session}
            onEnd={() => end(session.device || t("device.unknown"), () => endSession(session.id))}
          />
        ))}
      </ul>
      <div class="account-pair">
        <Button kind="primary" icon={QrCode} onClick={onLink}>
          {t("link")}
        </Button>
        {data && data.sessions.length > 2 && (
          <Button
            onClick={() => end(t("device.endOthers"), () => api.delete("/api/account/sessions"))}
          >
            {t("device.endOthers")}
          </Button>
        )}
      </div>
    </section>
  );
}
