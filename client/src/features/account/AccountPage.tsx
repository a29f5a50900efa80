import { Download, KeyRound, LifeBuoy, LogOut, Trash2, UserRound } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { profilePath } from "../../domain/match/stakes";
import { useLoad } from "../../lib/useLoad";
import { Button, openOverlay, Page, Problem, Spinner, toast } from "../../ui";
import { loadAccount } from "../../wire/account";
import { api } from "../../wire/api";
import type { AccountView } from "../../wire/types";
import { Devices, endSession } from "./Devices";
import { CodeDialog, DeleteDialog, type DialogProps, LinkDialog, PasswordDialog } from "./dialogs";
import { downloadAll } from "./download";
import { goOn } from "./Entrance";
import { t } from "./messages";
import "./account.css";

function Own({ name, organiser }: AccountView) {
  const sessions = useLoad(() => api.get("/api/account/sessions"), []);
  const open = (Overlay: ComponentType<DialogProps>) => () =>
    openOverlay((close) => (
      <Overlay
        name={name}
        onClose={() => {
          close();
          sessions.reload();
        }}
      />
    ));
  const signOut = () =>
    endSession("current").then(
      () => goOn(),
      (error: Error) => toast(error.message),
    );
  return (
    <>
      <section class="card account-who">
        <p class="account-name">
          <bdi>{name}</bdi> {organiser && <span class="badge">{t("organiser")}</span>}
        </p>
        <div class="row">
          <Button icon={UserRound} href={profilePath(name)}>
            {t("profile")}
          </Button>
          <Button icon={LogOut} onClick={signOut}>
            {t("signOut")}
          </Button>
        </div>
      </section>
      <Devices sessions={sessions} onLink={open(LinkDialog)} />
      <section class="card menu account-menu">
        <button type="button" onClick={open(PasswordDialog)}>
          <KeyRound aria-hidden />
          {t("password.change")}
        </button>
        <button type="button" onClick={open(CodeDialog)}>
          <LifeBuoy aria-hidden />
          {t("code.new")}
        </button>
        <button type="button" onClick={downloadAll}>
          <Download aria-hidden />
          {t("export")}
        </button>
        <button type="button" onClick={open(DeleteDialog)}>
          <Trash2 aria-hidden />
          {t("delete")}
        </button>
      </section>
    </>
  );
}

export default function AccountPage() {
  const { route } = useLocation();
  const { data, error, reload } = useLoad(loadAccount, []);
  useEffect(() => {
    if (data === null) route("/account/new", true);
  }, [data]);
  return (
    <Page title={t("title")} narrow>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && <Own {...data} />}
    </Page>
  );
}
