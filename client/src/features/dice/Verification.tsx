import { Check, Lock, Minus, ShieldAlert, ShieldCheck, ShieldQuestionMark } from "lucide-preact";
import { DownloadLink } from "../../domain/link/DownloadLink";
import { useLoad } from "../../lib/useLoad";
import { Dialog, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { DiceView } from "../../wire/types";
import { testimony } from "../../wire/witness";
import { t } from "./messages";
import { type Verdict, verify } from "./verify";
import "./dice.css";

function Finding({ holds, about }: { holds: boolean; about: "seal" | "share" | "end" }) {
  return (
    <li class={holds ? undefined : "muted"}>
      {holds ? <Check aria-hidden /> : <Minus aria-hidden />}
      {t(`${holds ? "seen" : "unseen"}.${about}`)}
    </li>
  );
}

function Outcome({ verdict }: { verdict: Verdict }) {
  if (verdict.outcome === "unfinished") {
    return (
      <div class="notice info dice-verdict" role="status">
        <Lock aria-hidden />
        <p>
          <strong>{t("sealed.title")}</strong>
          {t("sealed.text")}
        </p>
      </div>
    );
  }
  if (verdict.outcome === "wrong") {
    return (
      <div class="notice bad dice-verdict" role="alert">
        <ShieldAlert aria-hidden />
        <p>
          <strong>{t("wrong.title")}</strong>
          {t(`wrong.${verdict.fault}`, verdict)}
        </p>
      </div>
    );
  }
  const { rolls, witnessed, sawCommitment, contributed, sawEnd, wentFirst } = verdict;
  const isFair = verdict.outcome === "fair";
  const Icon = isFair ? ShieldCheck : ShieldQuestionMark;
  return (
    <>
      <div class={`notice dice-verdict ${isFair ? "good" : "info"}`} role="status">
        <Icon aria-hidden />
        <p>
          <strong>{t(rolls ? `${verdict.outcome}.title` : "none.title")}</strong>
          {rolls ? t(`${verdict.outcome}.rolls`, { count: rolls }) : t("none.text")}
        </p>
      </div>
      <ul class="dice-findings">
        <Finding holds={sawCommitment} about="seal" />
        {sawCommitment && rolls > 0 && <Finding holds={contributed} about="share" />}
        {wentFirst && (
          <li class="muted">
            <Minus aria-hidden />
            {t("unseen.pledge")}
          </li>
        )}
        {witnessed > 0 && (
          <li>
            <Check aria-hidden />
            {t("seen.rolls", { count: witnessed })}
          </li>
        )}
        <Finding holds={sawEnd} about="end" />
      </ul>
    </>
  );
}

function Numbers({ proof, matchId }: { proof: DiceView; matchId: string }) {
  const owners = proof.shares.length === 2 ? (["white", "black"] as const) : (["own"] as const);
  const rows = [
    [t("numbers.commitment"), proof.commitment],
    ...owners.map((owner, index) => [t(`numbers.${owner}`), proof.shares[index]?.entropy]),
    [t("numbers.seed"), proof.seed],
  ];
  return (
    <details class="dice-numbers">
      <summary>{t("numbers")}</summary>
      <dl>
        {rows.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value ? <code>{value}</code> : t("numbers.hidden")}</dd>
          </div>
        ))}
      </dl>
      {proof.seed && (
        <>
          <p>
            {t("numbers.command")} <code>barpoint verify FILE</code>
          </p>
          <DownloadLink class="button" href={`/api/matches/${matchId}/export`}>
            {t("numbers.download")}
          </DownloadLink>
        </>
      )}
    </details>
  );
}

/** Checks a match's dice as soon as it is drawn. */
export function Verification({ matchId }: { matchId: string }) {
  const id = encodeURIComponent(matchId);
  const { data, error, reload } = useLoad(async () => {
    const account = await api.get("/api/matches/{match_id}/dice", {
      params: { path: { match_id: matchId } },
    });
    return { proof: account.proof, verdict: verify(account, testimony(matchId)) };
  }, [matchId]);
  if (error) return <Problem error={error} onRetry={reload} />;
  if (!data) return <Spinner />;
  return (
    <>
      <Outcome verdict={data.verdict} />
      <Numbers proof={data.proof} matchId={id} />
    </>
  );
}

export function VerificationDialog({ matchId, onClose }: { matchId: string; onClose: () => void }) {
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <Verification matchId={matchId} />
      <a href={`/fair-dice?match=${matchId}`} onClick={onClose}>
        {t("how.link")}
      </a>
    </Dialog>
  );
}
