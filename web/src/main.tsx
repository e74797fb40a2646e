import { load } from "#transport";
import { render } from "preact";

import { ask, take } from "./client.ts";
import { joinStore } from "./files.ts";
import { App } from "./parts/App.tsx";
import { Failure, Loading } from "./parts/Loading.tsx";
import type { Problem } from "./protocol.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { followAddress, openFirstAddress } from "./state/address.ts";
import { hasDraft, replace } from "./state/draft.ts";
import { loadEngine } from "./state/playback.ts";
import { followDraft } from "./state/results.ts";

try {
  const joined = joinStore(!hasDraft.value);
  await load((share) => render(<Loading share={share} />, document.body));
  const [start] = await Promise.all([ask("start", {}), joined]);
  loadEngine(start.part(start.engine));
  await openFirstAddress();
  if (!hasDraft.value) replace(take(start.opening, start));
  followDraft();
  followAddress();
  listenForShortcuts();
  render(<App catalog={start.catalog} />, document.body);
} catch (problem) {
  render(<Failure message={(problem as Problem).message} />, document.body);
}
