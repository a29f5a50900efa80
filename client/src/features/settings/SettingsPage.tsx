import { SettingsForm } from "../../domain/settings/SettingsForm";
import { Page } from "../../ui";
import { t } from "./messages";

export default function SettingsPage() {
  return (
    <Page title={t("title")} narrow>
      <SettingsForm />
    </Page>
  );
}
