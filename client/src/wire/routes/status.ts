// Written by tools/generate_types.py from barpoint.server.routes.status. Do not edit.
import type { EngineNotice } from "../protocol";

export interface ServerStatus {
  engine: EngineNotice;
  /** The address to give to other devices; None when the server knows of none. */
  public_url: string | null;
  claim_after_seconds: number;
}
