// `#transport` in the page that `doomfire studio` serves: messages go to that program, over HTTP.

import type { Bytes } from "../../module/message.ts";
import type { Actions } from "../protocol.ts";

const HEARTBEAT_MS = 2000;
const STOPPED = "doomfire studio has stopped. The command that is shown still makes this picture.";

/** Whether other people can open the page's address. */
export const IS_PUBLIC: boolean = false;

/** Gets ready to send, and reports how far it has got, from 0 to 1. */
export const load: (report: (share: number) => void) => Promise<void> = async () => {};

/** Sends one message. A view or a weighing cancels the one before it. */
export async function send(message: Bytes, action: keyof Actions) {
  const path = action === "view" || action === "weigh" ? "latest" : "exchange";
  const response = await fetch(path, { method: "POST", body: message }).catch(() => {
    throw new Error(STOPPED);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.bytes();
}

/** Keeps reporting why messages cannot be sent, or else `undefined`. */
export function watch(report: (outage?: string) => void) {
  const check = () => fetch(".", { method: "HEAD" }).then(({ ok }) => (ok ? undefined : STOPPED), () => STOPPED);
  setInterval(() => document.hidden || check().then(report), HEARTBEAT_MS);
}
