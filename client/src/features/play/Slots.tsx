import type { ComponentProps, ComponentType } from "preact";
import type { PlayExtension } from "../../domain/match/extension";
import { extensions } from "./extensions";

type Name = Exclude<keyof PlayExtension, "beforeAction">;

/** Draws every feature's part of that name. */
export function Slots<N extends Name>(props: {
  name: N;
  given: ComponentProps<NonNullable<PlayExtension[N]>>;
}) {
  return extensions.map((extension, i) => {
    const Part = extension[props.name] as ComponentType<object> | undefined;
    return Part && <Part key={i} {...(props.given as object)} />;
  });
}
