import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Color, DieIcon } from "../../board";
import { Button, Dialog } from "../../ui";
import { t } from "./messages";

type Roll = [number, number];

const FACES = [1, 2, 3, 4, 5, 6];
const ROLLS = FACES.flatMap((high) => FACES.slice(0, high).map((low): Roll => [high, low]));

interface Props {
  color: Color;
  dice: Roll | null;
  onChange: (dice: Roll | null) => void;
}

/** Shows the roll, and offers all 21 in one tap. */
export function DicePicker({ color, dice, onChange }: Props) {
  const [open, setOpen] = useState(false);
  const choose = (roll: Roll | null) => {
    setOpen(false);
    onChange(roll);
  };
  const faces = (roll: Roll) => roll.map((value, i) => <DieIcon key={i} {...{ value, color }} />);
  return (
    <>
      <Button
        class="dice-button"
        icon={dice ? undefined : Dices}
        label={dice ? t("dice.change", { roll: dice.join("-") }) : undefined}
        onClick={() => setOpen(true)}
      >
        {dice ? faces(dice) : t("field.dice")}
      </Button>
      {open && (
        <Dialog title={t("dice.choose")} onClose={() => setOpen(false)}>
          <div class="dice-picker">
            {ROLLS.map((roll) => (
              <Button
                key={roll.join()}
                kind="quiet"
                class={roll[1] === 1 ? "first" : ""}
                label={roll.join("-")}
                aria-pressed={roll.join() === dice?.join()}
                onClick={() => choose(roll)}
              >
                {faces(roll)}
              </Button>
            ))}
          </div>
          <Button onClick={() => choose(null)}>{t("dice.none")}</Button>
        </Dialog>
      )}
    </>
  );
}
