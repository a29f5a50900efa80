import { effect } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { LocationProvider, useLocation } from "preact-iso/router";
import { Watch as ClubWatch } from "../features/club/Watch";
import { Watch as EventWatch } from "../features/events/Watch";
import { Watch as RematchWatch } from "../features/online/Watch";
import { language, withMessages } from "../lib/i18n";
import type { PageProps } from "../lib/routes";
import { settings } from "../lib/settings";
import { Overlays, Page, Problem } from "../ui";
import { t } from "../ui/messages";
import { loadAccount } from "../wire/account";
import { findRoute } from "./routes";

effect(() => {
  const root = document.documentElement;
  root.lang = language.value;
  root.dataset.theme = settings.theme.value;
});

// Without an answer the header only links to the account's page, which asks again.
loadAccount().catch(() => {});

function NotFound() {
  return (
    <Page title={t("notFound.title")} narrow>
      <p>{t("notFound.text")}</p>
      <p>
        <a class="button primary" href="/">
          {t("home")}
        </a>
      </p>
    </Page>
  );
}

function Broken() {
  return (
    <Page title={t("broken.title")} narrow>
      <Problem error={t("broken.text")} onRetry={() => location.reload()} />
    </Page>
  );
}

interface Shown extends PageProps {
  View: ComponentType<PageProps>;
  path: string;
}

/** Keeps the old page up until the next one's code and messages have arrived. */
function CurrentPage() {
  const { url, path, query } = useLocation();
  const [shown, setShown] = useState<Shown>();
  const [crash, recover] = useErrorBoundary((error) => console.error(error));

  useEffect(() => {
    let wanted = true;
    const route = findRoute(path);
    withMessages(route?.load() ?? { default: NotFound })
      .catch(() => ({ default: Broken }))
      .then(({ default: View }) => {
        if (!wanted) return;
        if (shown && shown.path !== path) scrollTo(0, 0);
        recover();
        setShown({ View, path, query, params: route?.params ?? {} });
      });
    return () => {
      wanted = false;
    };
  }, [url]);

  if (crash) return <Broken />;
  return shown ? <shown.View key={shown.path} params={shown.params} query={shown.query} /> : null;
}

export function App() {
  return (
    <LocationProvider scope={/^(?!\/api\/)/}>
      <CurrentPage />
      <ClubWatch />
      <EventWatch />
      <RematchWatch />
      <Overlays />
    </LocationProvider>
  );
}
