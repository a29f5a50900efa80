import { Link, Unlink } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLoad } from "../../lib/useLoad";
import { Button, confirmed, Dialog, Problem, Spinner, toast } from "../../ui";
import { api } from "../../wire/api";
import type { LinkView, NewLink } from "../../wire/types";
import { SharedLink } from "../link/SharedLink";
import { t } from "./messages";

export const pathOf = ({ token, kind }: LinkView) =>
  `/shared/${token}${kind === "review" ? "/review" : ""}`;

/** Asks first. Tells whether the link has gone. */
export async function revoke({ token }: LinkView): Promise<boolean> {
  const question = { title: t("link.revoke"), text: t("link.warning"), action: t("link.revoke") };
  if (!(await confirmed(question))) return false;
  try {
    await api.delete("/api/links/{token}", { params: { path: { token } } });
  } catch (error) {
    toast((error as Error).message);
    return false;
  }
  toast(t("link.revoked"));
  return true;
}

/** Makes the read-only link to something, or finds the one that it has. */
export function LinkDialog({ kind, subject, onClose }: NewLink & { onClose: () => void }) {
  const { data, error, reload } = useLoad(
    () => api.post("/api/links", { body: { kind, subject } }),
    [kind, subject],
  );
  return (
    <Dialog title={t("link")} onClose={onClose}>
      <p>{t(`link.${kind}`)}</p>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && (
        <>
          <SharedLink path={pathOf(data)} />
          <Button
            kind="quiet"
            icon={Unlink}
            onClick={async () => (await revoke(data)) && onClose()}
          >
            {t("link.revoke")}
          </Button>
        </>
      )}
    </Dialog>
  );
}

export function LinkButton({ look, ...shared }: NewLink & { look?: "quiet" | "icon" }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        kind={look === "quiet" ? "quiet" : "plain"}
        icon={Link}
        label={look === "icon" ? t("link.make") : undefined}
        onClick={() => setOpen(true)}
      >
        {look !== "icon" && t("link.make")}
      </Button>
      {isOpen && <LinkDialog {...shared} onClose={() => setOpen(false)} />}
    </>
  );
}
