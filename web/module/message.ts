// The bytes of a message to or from `Studio::exchange`: some JSON, and then files.

export type Bytes = Uint8Array<ArrayBuffer>;

/** `Studio::LARGEST_FILE`. Callers check it first, so that they never read a larger file. */
export const LARGEST_FILE = 128e6;

export async function pack(json: object, files: Blob[]): Promise<Bytes> {
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  const parts = [new TextEncoder().encode(JSON.stringify(json)), ...contents];
  const message = new Uint8Array(parts.reduce((sum, part) => sum + 4 + part.length, 0));
  let at = 0;
  for (const part of parts) {
    new DataView(message.buffer).setUint32(at, part.length, true);
    message.set(part, at + 4);
    at += 4 + part.length;
  }
  return message;
}

export function unpack<Json>(message: Bytes): [Json, Bytes[]] {
  const parts: Bytes[] = [];
  for (let at = 0; at < message.length; ) {
    const end = at + 4 + new DataView(message.buffer, message.byteOffset).getUint32(at, true);
    parts.push(message.subarray(at + 4, end));
    at = end;
  }
  return [JSON.parse(new TextDecoder().decode(parts.shift())), parts];
}
