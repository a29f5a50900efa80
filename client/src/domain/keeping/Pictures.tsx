import { Download } from "lucide-preact";
import { Button, toast } from "../../ui";
import { downloadPicture } from "./files";
import { t } from "./messages";
import "./keeping.css";

export function Pictures({ xgid }: { xgid: string }) {
  return (
    <div class="row keeping-pictures">
      <span>{t("picture")}</span>
      {(["svg", "png"] as const).map((format) => (
        <Button
          key={format}
          icon={Download}
          onClick={() => downloadPicture(xgid, format).catch((error) => toast(error.message))}
        >
          {t(`picture.${format}`)}
        </Button>
      ))}
    </div>
  );
}
