// Written by tools/generate_types.py from barpoint.server.routes.online. Do not edit.

export interface Joining {
  name: string;
}

export interface Ticket {
  ticket: string;
  /** For how long it can be used. */
  seconds: number;
}

export interface Moving {
  ticket: string;
}

export interface Queuing {
  name: string;
  length: number;
}

export interface QueuePlace {
  /** None while no opponent has been found. */
  match_id: string | null;
}

export interface QueueState {
  /** Those for which someone else is waiting. */
  lengths: number[];
}

export interface QrText {
  text: string;
}

export interface QrCode {
  /** 1 is dark and 0 is light. The quiet border is left to the page. */
  rows: string[];
}
