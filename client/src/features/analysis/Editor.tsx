import { ClipboardPaste, Eraser, Microscope, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import {
  BAR,
  type Checkers,
  COLORS,
  type Color,
  diceOf,
  OFF,
  opponent,
  START,
  type Tap,
} from "../../board";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { Stage } from "../../domain/stage/Stage";
import { consistent, EMPTY, moved, type Setup } from "../../domain/stage/setup";
import { Button, Choice, Dialog, Problem, toast } from "../../ui";
import type { PositionView } from "../../wire/types";
import { checkSetup, readPosition } from "./api";
import { t } from "./messages";
import { SetupFields } from "./SetupFields";

// Programs put the ID first, and then an analysis of any length.
const LONGEST_PASTE = 2000;

type Tool = Color | "remove";

interface Props {
  initial: Setup;
  bottom: Color;
  back: string;
  onDone: (position: PositionView) => void;
}

export function Editor({ initial, bottom, back, onDone }: Props) {
  // The history's entry keeps the set-up, for Back and for reloading.
  const [edits, setEdits] = useState<Setup[]>([history.state?.setup ?? initial]);
  const setup = edits.at(-1) ?? initial;
  const edit = (next: Setup[]) => {
    setEdits(next);
    history.replaceState({ setup: next.at(-1) }, "");
  };
  const [tool, setTool] = useState<Tool>("white");
  const [pasting, setPasting] = useState(false);
  const { board, turn, dice } = setup;
  const change = (changes: Partial<Setup>) =>
    edit([...edits, consistent({ ...setup, ...changes })]);
  const setBoard = (next: Checkers | null) => next && change({ board: next });

  const tap = ({ color, point }: Tap) => {
    if (point === OFF) return;
    const own = (side: Color) => (side === color || point === BAR ? point : BAR - point);
    if (tool === "remove") {
      const side = board[color][point] ? color : opponent(color);
      return setBoard(moved(board, side, own(side), OFF));
    }
    if (!board[tool][OFF]) toast(t("edit.all15"));
    setBoard(moved(board, tool, OFF, own(tool)));
  };

  const analyse = () => {
    if (COLORS.some((color) => board[color][OFF] === 15)) return toast(t("edit.empty"));
    checkSetup(setup).then(onDone, (error) => toast(error.message));
  };

  const tools = [
    ...COLORS.map((color) => ({
      value: color,
      label: (
        <>
          <span class={`chip ${color}`} /> {t(color)}
        </>
      ),
    })),
    {
      value: "remove" as const,
      label: (
        <>
          <Eraser aria-hidden /> {t("edit.remove")}
        </>
      ),
    },
  ];

  return (
    <Stage
      title={t("edit.title")}
      back={back}
      status={<Situation setup={setup} first={bottom} />}
      board={{
        position: board,
        bottom,
        turn,
        dice: dice ? diceOf(turn, dice) : [],
        cube: cubeOf(setup),
        dragBoth: true,
        onTap: tap,
        onDrag: (source, target, color) => setBoard(moved(board, color, source, target)),
      }}
      actions={
        <>
          <Button icon={ClipboardPaste} onClick={() => setPasting(true)}>
            {t("paste")}
          </Button>
          <Button kind="primary" icon={Microscope} onClick={analyse}>
            {t("analyse")}
          </Button>
        </>
      }
    >
      <Choice<Tool>
        label={t("edit.tool")}
        hideLabel
        options={tools}
        value={tool}
        onChange={setTool}
      />
      <div class="setup-boards">
        <small>{t("edit.help")}</small>
        <Button kind="quiet" onClick={() => setBoard(EMPTY)}>
          {t("edit.clear")}
        </Button>
        <Button kind="quiet" onClick={() => setBoard(START)}>
          {t("edit.reset")}
        </Button>
        <Button
          kind="quiet"
          icon={Undo2}
          label={t("edit.undo")}
          disabled={edits.length < 2}
          onClick={() => edit(edits.slice(0, -1))}
        />
      </div>
      <SetupFields setup={setup} onChange={change} />
      {pasting && <PasteDialog onRead={onDone} onClose={() => setPasting(false)} />}
    </Stage>
  );
}

function PasteDialog(props: { onRead: (position: PositionView) => void; onClose: () => void }) {
  const [error, setError] = useState<Error>();
  useEffect(() => document.querySelector<HTMLElement>("dialog input")?.focus(), []);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const id = new FormData(event.currentTarget as HTMLFormElement).get("id");
    readPosition(String(id).replace(/\s+/g, " ").slice(0, LONGEST_PASTE)).then(
      props.onRead,
      setError,
    );
  };
  return (
    <Dialog title={t("paste")} onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          {t("paste.label")}
          <input name="id" required autocomplete="off" autocapitalize="off" spellcheck={false} />
        </label>
        {error && <Problem error={error} />}
        <Button kind="primary" type="submit">
          {t("analyse")}
        </Button>
      </form>
    </Dialog>
  );
}
