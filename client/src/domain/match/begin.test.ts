import { expect, test, vi } from "vitest";
import { api } from "../../wire/api";
import { beginMatch } from "./begin";

test("a game in which nobody has moved is opened again, not made twice", async () => {
  const open = new Map<string, { id: string; game: { xgid: string }; results: [] }>();
  let made = 0;
  vi.spyOn(api, "post").mockImplementation((async () => {
    const id = `m${++made}`;
    return open.set(id, { id, game: { xgid: "start" }, results: [] }).get(id);
  }) as never);
  vi.spyOn(api, "get").mockImplementation((async (
    _: string,
    { params }: { params: { path?: { match_id: string } } },
  ) => (params.path ? open.get(params.path.match_id) : { matches: [...open.values()] })) as never);
  const begin = (level: number) => beginMatch({ mode: "computer", level });

  expect([await begin(1), await begin(2), await begin(1)]).toEqual(["m1", "m2", "m1"]);
  open.set("m1", { id: "m1", game: { xgid: "moved" }, results: [] });
  open.delete("m2");
  expect([await begin(1), await begin(2)]).toEqual(["m3", "m4"]);
});
