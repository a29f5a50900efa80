// The server's models, and names for the parts that its OpenAPI document leaves nameless.
import type * as Schema from "./schema";

export type * from "./schema";

type Socket = Schema.paths["/api/matches/{match_id}/socket"]["post"];

export type Command = Socket["requestBody"]["content"]["application/json"][number];
export type ServerMessage = Socket["responses"][200]["content"]["application/json"][number];

export type Side = Schema.Color;
export type ProblemCode = Schema.Problem["code"];
export type Phrase = Schema.Say["phrase"];
export type MatchAction = Schema.Act["action"];
export type GameEvent = Schema.Snapshot["events"][number];
export type StepChoice = Schema.PlayAction["steps"][number];
export type PlainActionType = Schema.PlainAction["type"];
export type WinKind = Schema.ResignAction["kind"];
export type StepRefusal = Exclude<Schema.LegalSteps["nodes"][number][number][2], number>;
