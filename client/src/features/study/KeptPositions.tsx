import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui";
import type { KeptPosition } from "../../wire/types";
import { t } from "./messages";
import { PAGE_SIZE, Pager, PositionCard } from "./PositionCard";

interface Props {
  positions: KeptPosition[];
  actions: (position: KeptPosition) => ComponentChildren;
}

/** A page at a time: all of them, or those with one tag. */
export function KeptPositions({ positions, actions }: Props) {
  const [picked, setPicked] = useState("");
  const [wanted, setWanted] = useState(1);
  const tags = [...new Set(positions.flatMap((position) => position.tags))].sort();
  const tag = tags.includes(picked) ? picked : "";
  const found = positions.filter((position) => !tag || position.tags.includes(tag));
  const page = Math.max(1, Math.min(wanted, Math.ceil(found.length / PAGE_SIZE)));
  return (
    <>
      {positions.length > 1 && tags.length > 0 && (
        <div class="row study-tags">
          {tags.map((each) => (
            <Button
              key={each}
              aria-pressed={each === tag}
              onClick={() => setPicked(each === tag ? "" : each)}
            >
              {each}
            </Button>
          ))}
        </div>
      )}
      <div class="study-positions">
        {found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((position) => (
          <PositionCard key={position.id} {...position} actions={actions(position)}>
            {position.withheld && <p class="notice info">{t("withheld")}</p>}
            {position.note && (
              <p class="study-note" dir="auto">
                {position.note}
              </p>
            )}
            {position.tags.length > 0 && (
              <p class="row study-tags">
                {position.tags.map((each) => (
                  <span key={each} class="badge">
                    {each}
                  </span>
                ))}
              </p>
            )}
          </PositionCard>
        ))}
      </div>
      <Pager page={page} total={found.length} onPage={setWanted} />
    </>
  );
}
