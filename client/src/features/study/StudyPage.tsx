import {
  ChevronRight,
  Droplets,
  Dumbbell,
  Keyboard,
  Library,
  Microscope,
  Search,
} from "lucide-preact";
import { Page } from "../../ui";
import { t } from "./messages";
import "./study.css";

/** Each has the messages `tool.NAME` and `tool.NAME.hint`. */
const TOOLS = [
  // Positions
  { href: "/analysis", name: "analysis", Icon: Microscope },
  { href: "/study/collections", name: "collections", Icon: Library },
  // Matches
  { href: "/study/search", name: "search", Icon: Search },
  { href: "/study/leaks", name: "leaks", Icon: Droplets },
  { href: "/study/transcribe", name: "transcribe", Icon: Keyboard },
  // Drills
  { href: "/study/drills", name: "drills", Icon: Dumbbell },
] as const;

export default function StudyPage() {
  return (
    <Page title={t("title")} class="study">
      <div class="study-tools">
        {TOOLS.map(({ href, name, Icon }) => (
          <a key={name} class="card" href={href}>
            <Icon aria-hidden />
            <span>
              <strong>{t(`tool.${name}`)}</strong>
              <small>{t(`tool.${name}.hint`)}</small>
            </span>
            <ChevronRight aria-hidden />
          </a>
        ))}
      </div>
    </Page>
  );
}
