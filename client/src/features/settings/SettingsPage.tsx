import { Page } from "../../ui";
import { t } from "./messages";
import { SettingsForm } from "./SettingsForm";

export default function SettingsPage() {
  return (
    <Page title={t("title")} narrow>
      <SettingsForm />
    </Page>
  );
}
