import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";

export interface Cipher {
  seal(text: string): string;
  /** Throws if the value was altered, or sealed with a key that this cipher lacks. */
  open(sealed: string): string;
  /** Whether the value was sealed with the present key rather than a previous one. */
  isCurrent(sealed: string): boolean;
}

const FORMAT = "v1";
const ALGORITHM = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Names a key without revealing it. */
function headerOf(key: Buffer): string {
  return `${FORMAT}.${createHmac("sha256", key).update("fleetmedic key id").digest("hex").slice(0, 16)}.`;
}

/** A sealed value is `v1.<key id>.<nonce, tag and ciphertext in base64url>`. */
export function createCipher(key: Buffer, previousKeys: Buffer[] = []): Cipher {
  const header = headerOf(key);
  const keys = new Map([...previousKeys, key].map((each) => [headerOf(each), each]));
  return {
    seal(text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(ALGORITHM, key, nonce);
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return header + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
    },
    open(sealed) {
      const sealingKey = keys.get(sealed.slice(0, header.length));
      if (!sealingKey) throw new Error("A stored secret was encrypted with a key that this service does not have.");
      try {
        return decrypt(sealingKey, Buffer.from(sealed.slice(header.length), "base64url"));
      } catch (cause) {
        throw new Error("A stored secret is damaged and cannot be decrypted.", { cause });
      }
    },
    isCurrent: (sealed) => sealed.startsWith(header),
  };
}

function decrypt(key: Buffer, bytes: Buffer): string {
  const decipher = createDecipheriv(ALGORITHM, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString("utf8");
}
