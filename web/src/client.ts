// Typed requests, as the bytes that the transport carries.

import { send } from "#transport";

import { pack, unpack, type Bytes } from "../module/message.ts";
import { fileOf, keepFile } from "./files.ts";
import type { Actions, Opening, Part, Problem } from "./protocol.ts";

/** A reply's attached bytes. */
export interface Attached {
  part(part: Part): Bytes;
}

/** Rejects with a `Problem`. An `Error` from the transport is one too. */
export async function ask<A extends keyof Actions>(action: A, request: Actions[A][0], file?: Blob): Promise<Actions[A][1] & Attached> {
  const message = await pack({ action, ...request }, file ? [file] : []);
  const [reply, parts] = unpack<Actions[A][1] & { problem?: Problem }>(await send(message, action));
  const { problem } = reply;
  if (!problem) return { ...reply, part: (part: Part) => parts[part]! };
  const missing = problem.missing && (await fileOf(problem.missing));
  if (!missing) throw problem;
  return ask(action, request, missing);
}

/** Keeps the files of an opening, and returns its draft. */
export function take({ draft, files }: Opening, reply: Attached) {
  for (const [digest, part] of files) keepFile(digest, new Blob([reply.part(part)]));
  return draft;
}
