import { IS_PUBLIC } from "#transport";

import { IconButton } from "../controls/Icon.tsx";
import { Disclosure, Setting, Settings } from "../controls/Setting.tsx";
import type { Catalog } from "../protocol.ts";
import { canRedo, canUndo, redo, undo } from "../state/draft.ts";
import { stored } from "../state/stored.ts";
import { Command } from "./Command.tsx";
import { Examples } from "./Examples.tsx";
import { Download, Export } from "./Export.tsx";
import { Layers } from "./Layers.tsx";
import { Share } from "./Share.tsx";
import { Stage } from "./Stage.tsx";

/** Empty while it follows the system. */
const theme = stored("theme", "");
theme.subscribe((name) => (document.documentElement.style.colorScheme = name));

function switchTheme() {
  const isDark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = isDark ? "light" : "dark";
}

const Header = () => (
  <header>
    <h1>
      <img src="icon.svg" alt="" width="16" height="16" /> doomfire <span>studio</span>
    </h1>
    {IS_PUBLIC && <Share />}
    <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
    <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
    <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
  </header>
);

export const App = ({ catalog }: { catalog: Catalog }) => (
  <>
    <Header />
    <main>
      <Stage />
      <div class="panel left">
        <Examples />
        <Layers controls={catalog.layer} />
        <section class="stack">
          <h2>Scene</h2>
          <Settings controls={catalog.content} scope="settings" more="More for the scene" />
        </section>
      </div>
      <div class="panel right">
        <section class="stack">
          <h2>Look</h2>
          {catalog.first.map((control) => <Setting key={control.name} control={control} scope="settings" />)}
        </section>
        {catalog.sections.map(({ title, controls }) => (
          <Disclosure key={title} title={title}>
            {controls.map((control) => <Setting key={control.name} control={control} scope="settings" explained={control.rare} />)}
          </Disclosure>
        ))}
        <Export catalog={catalog} />
      </div>
      <Command />
      <Download />
    </main>
  </>
);
