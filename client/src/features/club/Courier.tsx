import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { playSound } from "../../lib/sound";
import { stored } from "../../lib/stored";
import { usePolling } from "../../lib/usePolling";
import { Button, waiting } from "../../ui";
import { Banner } from "../../ui/Banner";
import { account } from "../../wire/account";
import { api } from "../../wire/api";
import type { PostedMatch } from "../../wire/types";
import { t } from "./messages";
import { changes, expectsNews, inbox, isPlayingLive, ownTurns } from "./state";
import { opponentOf } from "./words";

const SECONDS = { answer: 3, usual: 10, hidden: 45 };

const CALLS_KEPT = 50;
const putOff = stored<string[]>("callsPutOff", []);

function Call({ match, onLater }: { match: PostedMatch; onLater: () => void }) {
  useEffect(() => playSound("cube"), []);
  const isChallenge = match.status === "inviting";
  return (
    <Banner
      label={t("title")}
      text={t(isChallenge ? "call.challenge" : "call.ready", { name: opponentOf(match) })}
    >
      <Button kind="primary" href={`/match/${match.id}`}>
        {t(isChallenge ? "see" : "play")}
      </Button>
      <Button onClick={onLater}>{t("later")}</Button>
    </Banner>
  );
}

/** Keeps the inbox fresh, counts it in the tab's title, and calls a player to a challenge. */
export default function Courier() {
  const { path } = useLocation();
  const [heardAt, setHeardAt] = useState<string>();

  usePolling(
    async (isWanted) => {
      if (isPlayingLive.value) return null;
      const news = await api.get("/api/inbox").catch(() => null);
      if (!news || !isWanted()) return SECONDS.usual;
      inbox.value = news;
      setHeardAt(path);
      waiting.value = news.challenges.length + news.accepted.length + ownTurns().length;
      expectsNews.value = news.waiting || news.accepted.length + news.correspondence.length > 0;
      return document.hidden ? SECONDS.hidden : news.waiting ? SECONDS.answer : SECONDS.usual;
    },
    [isPlayingLive.value, path, changes.value, account.value?.name],
    { whileHidden: true },
  );

  // The lobby lists them itself.
  if (!inbox.value || isPlayingLive.value || heardAt !== path || path === "/club") return null;
  const key = ({ id, status }: PostedMatch) => `${id}/${status}`;
  const match = [...inbox.value.accepted, ...inbox.value.challenges].find(
    (each) => path !== `/match/${each.id}` && !putOff.value.includes(key(each)),
  );
  if (!match) return null;
  const later = () => (putOff.value = [...putOff.value, key(match)].slice(-CALLS_KEPT));
  return <Call key={key(match)} match={match} onLater={later} />;
}
