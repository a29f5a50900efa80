// The construction of docs/dice.md. Browsers withhold their own digests from plain HTTP pages.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const LABEL = utf8ToBytes("barpoint-dice-1");
const UNBIASED = 252;

export function digest(secret: string): string {
  return bytesToHex(sha256(hexToBytes(secret)));
}

export function derive(seed: string, entropy: string[], number: number): [number, number] {
  const counters = new DataView(new ArrayBuffer(12));
  counters.setBigUint64(0, BigInt(number));
  const faces: number[] = [];
  for (let block = 0; ; block++) {
    counters.setUint32(8, block);
    const message = concatBytes(
      LABEL,
      hexToBytes(entropy.join("")),
      new Uint8Array(counters.buffer),
    );
    for (const byte of hmac(sha256, hexToBytes(seed), message)) {
      if (byte < UNBIASED) faces.push((byte % 6) + 1);
    }
    const [first, second] = faces;
    if (first && second) return [first, second];
  }
}
