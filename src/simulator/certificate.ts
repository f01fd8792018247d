import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";

// Node can read certificates but not make them, and the demo must not need an openssl program.

const DAY_MS = 86_400_000;

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const size = content.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([tag, ...length]), content]);
}

const hex = (digits: string): Buffer => Buffer.from(digits, "hex");
const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const oid = (digits: string): Buffer => der(0x06, hex(digits));

function time(at: number): Buffer {
  const digits = `${new Date(at).toISOString().replace(/\D/g, "").slice(0, 14)}Z`;
  // X.509 wants two-digit years until 2049.
  return digits < "2050" ? der(0x17, Buffer.from(digits.slice(2))) : der(0x18, Buffer.from(digits));
}

const ECDSA_WITH_SHA256 = sequence(oid("2a8648ce3d040302"));
const NAME = sequence(der(0x31, sequence(oid("550403"), der(0x0c, Buffer.from("fleetmedic simulator")))));
const IS_AUTHORITY = sequence(oid("551d13"), der(0x04, sequence(der(0x01, hex("ff")))));
const FOR_LOOPBACK = sequence(
  oid("551d11"),
  der(0x04, sequence(der(0x87, hex("7f000001")), der(0x82, Buffer.from("localhost")))),
);

/** A fresh self-signed certificate for 127.0.0.1 and localhost, in PEM. */
export function loopbackCertificate(): { cert: string; key: string } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const body = sequence(
    der(0xa0, der(0x02, hex("02"))),
    der(0x02, hex("01"), randomBytes(8)),
    ECDSA_WITH_SHA256,
    NAME,
    sequence(time(Date.now() - DAY_MS), time(Date.now() + 365 * DAY_MS)),
    NAME,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(IS_AUTHORITY, FOR_LOOPBACK)),
  );
  const certificate = sequence(body, ECDSA_WITH_SHA256, der(0x03, hex("00"), sign("sha256", body, privateKey)));
  return {
    cert: new X509Certificate(certificate).toString(),
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  };
}
