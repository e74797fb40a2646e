// What has gone wrong, over the picture. A problem shows here too, as its control may be out of sight.

import { watch } from "#transport";
import { signal } from "@preact/signals";

import { Icon, IconButton } from "../controls/Icon.tsx";
import { pickFile } from "../files.ts";
import type { Problem } from "../protocol.ts";
import { addFiles, notice } from "../state/actions.ts";
import { problem } from "../state/results.ts";

const outage = signal<string>();
watch((reason) => (outage.value = reason));

const Notice = ({ message }: { message: string }) => (
  <p class="alert">
    <span>{message}</span>
    {message === notice.value && <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />}
  </p>
);

const Explanation = ({ problem: { summary, message, command, lacking } }: { problem: Problem }) => (
  <p class={command || lacking ? "alert asking" : "alert"}>
    <span>{summary ?? message}{command && ". The command below makes this file."}</span>
    {lacking?.map((name) => (
      <button key={name} onClick={() => pickFile((file) => addFiles([file], { replaces: name }))}>
        <Icon name="folder" /> Add {name}
      </button>
    ))}
  </p>
);

export function Alert() {
  const message = outage.value ?? notice.value;
  return <div role="alert">{message ? <Notice message={message} /> : problem.value && <Explanation problem={problem.value} />}</div>;
}
