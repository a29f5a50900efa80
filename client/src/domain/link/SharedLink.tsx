import { Copy, Share2 } from "lucide-preact";
import { useLoad } from "../../lib/useLoad";
import { Button, copyText, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { QrCode } from "../../wire/types";
import { t } from "./messages";
import "./link.css";

const QUIET_ZONE = 4;

function Code({ rows }: QrCode) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  return (
    <svg
      class="shared-code"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      role="img"
      aria-label={t("link.code")}
    >
      <path d={runs.join("")} />
    </svg>
  );
}

/** The page's own address is no use to another device when it means "this computer". */
async function reachableOrigin(): Promise<string | null> {
  if (!/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname))
    return location.origin;
  return (await api.get("/api/status")).public_url;
}

/** A link to `path` for someone else, or another device: as a QR code, to copy and to share. */
export function SharedLink({ path }: { path: string }) {
  const { data, error, reload } = useLoad(async () => {
    const origin = await reachableOrigin();
    const url = (origin ?? location.origin) + path;
    return { url, isLocal: !origin, code: await api.post("/api/qr", { body: { text: url } }) };
  }, [path]);
  if (error) return <Problem error={error} onRetry={reload} />;
  if (!data) return <div class="shared-link" aria-busy />;
  const { url, code, isLocal } = data;
  return (
    <div class="shared-link">
      {!isLocal && <Code rows={code.rows} />}
      <div class="shared-address">
        <input
          readOnly
          value={url}
          aria-label={t("link")}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button kind="primary" icon={Copy} onClick={() => copyText(url)}>
          {t("link.copy")}
        </Button>
        {"share" in navigator && (
          // Closing the sheet without sharing rejects the promise.
          <Button icon={Share2} onClick={() => navigator.share({ url }).catch(() => {})}>
            {t("link.share")}
          </Button>
        )}
      </div>
      {isLocal && (
        <p class="notice warn">
          <span>{t("link.local")}</span>
          <code>barpoint serve --host 0.0.0.0</code>
        </p>
      )}
    </div>
  );
}
