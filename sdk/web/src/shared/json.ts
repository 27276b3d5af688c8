// The server's JSON has bytes in base64 and names in snake case. WeChat has no atob or btoa.

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const valueOfDigit = Uint8Array.from({ length: 128 }, (_, code) => digits.indexOf(String.fromCharCode(code)));
const fieldsOfBytes = ["data", "outfit", "settings"];

export function toJson(value: unknown): string {
  // A Buffer has turned itself into an object by the time that the replacer is given it.
  return JSON.stringify(value, function (this: Record<string, unknown>, name, shown: unknown) {
    const field = this[name];
    return field instanceof Uint8Array ? toBase64(field) : shown;
  });
}

/** Gives camel-case names, Uint8Arrays for bytes, and no field where there was null. */
export function fromJson<Value>(text: string): Value {
  return revive(JSON.parse(text), false) as Value;
}

function revive(value: unknown, isBytes: boolean): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => revive(item, isBytes));
  }
  if (isBytes) {
    return fromBase64(typeof value === "string" ? value : "");
  }
  if (typeof value !== "object" || value === null) {
    return value;
  }
  const revived: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(value)) {
    if (field !== null) {
      const camel = name.includes("_")
        ? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())
        : name;
      revived[camel] = revive(field, fieldsOfBytes.includes(name));
    }
  }
  return revived;
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 3) {
    const group = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
    for (let digit = 0; digit < 4; digit++) {
      text += at + digit > bytes.length ? "=" : digits[(group >> (18 - 6 * digit)) & 63];
    }
  }
  return text;
}

export function fromBase64(text: string): Uint8Array {
  const padding = text.indexOf("=");
  const length = padding < 0 ? text.length : padding;
  const bytes = new Uint8Array((length * 3) >> 2);
  for (let at = 0, bits = 0, held = 0, filled = 0; at < length; at++) {
    held = (held << 6) | (valueOfDigit[text.charCodeAt(at)] as number);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes[filled++] = held >> bits;
    }
  }
  return bytes;
}
