import { Search } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ClubPage } from "../../domain/club/ClubPage";
import { PlayerField } from "../../domain/match/PlayerField";
import { profilePath } from "../../domain/match/stakes";
import { useLoad } from "../../lib/useLoad";
import { Button, Problem, Spinner } from "../../ui";
import { account, signUpPath } from "../../wire/account";
import { api } from "../../wire/api";
import type { LadderRung, Leaderboard } from "../../wire/types";
import { t } from "./messages";
import { PlayerLink } from "./PlayerLink";
import { formatPr, formatRating } from "./words";
import "./club.css";

const PAGE = 50;

function Finder() {
  const { route } = useLocation();
  const [name, setName] = useState("");
  function open(event: Event): void {
    event.preventDefault();
    route(profilePath(name.trim()));
  }
  return (
    <form class="club-finder" onSubmit={open}>
      <PlayerField label={t("find")} value={name} onChange={setName} />
      <Button type="submit" icon={Search} label={t("find.go")} />
    </form>
  );
}

function Rungs({ players, you }: Leaderboard) {
  const isOwn = (rung: LadderRung) => rung.name === you?.name;
  const apart = you && !players.some(isOwn) ? [you] : [];
  const rows = [...players, ...apart].sort((a, b) => a.place - b.place);
  return (
    <table class="club-table">
      <thead>
        <tr>
          <th aria-label={t("place")}>#</th>
          <th class="club-name">{t("player")}</th>
          <th>{t("rating")}</th>
          <th>{t("pr")}</th>
          <th>
            <abbr title={t("record")}>{t("record.short")}</abbr>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((rung) => (
          <tr key={rung.name} aria-current={isOwn(rung) || undefined}>
            <td>{rung.place}</td>
            <td class="club-name">
              <PlayerLink name={rung.name} />
            </td>
            <td>
              <b>{formatRating(rung.rating)}</b>
            </td>
            <td>{formatPr(rung.pr)}</td>
            <td>
              {rung.wins}–{rung.losses}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function LeaderboardPage() {
  const [offset, setOffset] = useState(0);
  const { data, error, reload } = useLoad(
    () => api.get("/api/leaderboard", { params: { query: { limit: PAGE, offset } } }),
    [offset],
  );
  return (
    <ClubPage title={t("leaderboard")}>
      <Finder />
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && (
        <section class="card stack">
          {data.players.length ? <Rungs {...data} /> : <p>{t("leaderboard.none")}</p>}
          {(offset > 0 || data.more) && (
            <p class="row">
              <Button disabled={!offset} onClick={() => setOffset(offset - PAGE)}>
                {t("previous")}
              </Button>
              <Button disabled={!data.more} onClick={() => setOffset(offset + PAGE)}>
                {t("next")}
              </Button>
            </p>
          )}
        </section>
      )}
      <small>
        {t("rating.text")} {t("pr.text")}{" "}
        {account.value === null && <a href={signUpPath()}>{t("signUp")}</a>}
      </small>
    </ClubPage>
  );
}
