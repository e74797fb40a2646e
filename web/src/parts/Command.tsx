// The command that makes the same file, and the HTML that plays a script.

import { Choices } from "../controls/Choices.tsx";
import { Copy } from "../controls/Copy.tsx";
import { fileOf, save } from "../files.ts";
import type { Shell } from "../protocol.ts";
import { draft } from "../state/draft.ts";
import { problem, view } from "../state/results.ts";
import { stored } from "../state/stored.ts";

const SHELLS = [["posix", "bash, zsh"], ["powershell", "PowerShell"]] as const;
const shell = stored<Shell>("shell", navigator.userAgent.includes("Windows") ? "powershell" : "posix");

/** Some inputs exist nowhere else, such as a pasted picture or the logo inside a dropped GIF. */
async function saveInput(name: string) {
  const file = await fileOf(draft.value.files[name] ?? "");
  if (file) save(name, file);
}

export function Command() {
  const { command, inputs = [], snippet } = view.value ?? {};
  const text = (problem.value?.command ?? command)?.[shell.value] ?? "";
  return (
    <section class="command">
      <div class="heading">
        <h2>Command</h2>
        <Choices label="Shell" value={shell.value} choices={SHELLS} onChange={(name) => (shell.value = name)} />
        <Copy text={text} what="command" />
      </div>
      <pre tabIndex={0} data-name="command">{text.split(/(?<= )(?=-)/).map((option, index) => <span key={index}>{option}</span>)}</pre>
      {inputs.length > 0 && (
        <p class="inputs-read">
          It reads {inputs.map((name) => <button key={name} class="link" title={`Save ${name}`} disabled={!draft.value.files[name]} onClick={() => saveInput(name)}>{name}</button>)}
        </p>
      )}
      {snippet && (
        <>
          <div class="heading">
            <h2>Paste into your page</h2>
            <Copy text={snippet} what="snippet" />
          </div>
          <pre tabIndex={0} data-name="snippet">{snippet}</pre>
        </>
      )}
    </section>
  );
}
