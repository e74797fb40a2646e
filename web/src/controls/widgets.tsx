// The inputs for each kind of control.

import { signal } from "@preact/signals";

import { ask } from "../client.ts";
import { pickFile } from "../files.ts";
import type { Choice, Control } from "../protocol.ts";
import { addFiles } from "../state/actions.ts";
import { picture } from "../state/playback.ts";
import { Choices } from "./Choices.tsx";
import { IconButton } from "./Icon.tsx";

export interface Props {
  control: Control;
  /** As typed. It is empty if the setting is left open. */
  value: string;
  /** What an open setting came to, if that is known. */
  implied?: string;
  /** For the input that the label names. */
  input: { id: string; "aria-invalid": boolean; "aria-describedby": string };
  set(value: string): void;
}

const fonts = signal<string[]>([]);

/** Finding them can take a second, so it waits until words are selected. */
let findingFonts: Promise<unknown> | undefined;
const findFonts = () => (findingFonts ??= ask("fonts", {}).then((reply) => (fonts.value = reply.fonts), () => {}));

function Field({ control, value, implied, input, set, examples = [] }: Props & { examples?: string[] }) {
  const list = examples.length ? `${input.id}-examples` : undefined;
  const placeholder = implied || control.default || "none";
  return (
    <>
      <input type="text" {...input} {...{ value, list, placeholder }} autocomplete="off" spellcheck={false} onInput={(event) => set(event.currentTarget.value)} />
      {list && <datalist id={list}>{examples.map((example) => <option key={example} value={example} />)}</datalist>}
    </>
  );
}

function Menu({ control, value, implied, input, set, choices, open = "Auto" }: Props & { choices: Choice[]; open?: string }) {
  const known = (wanted?: string) => choices.find(([choice]) => choice === wanted);
  const usual = known(control.default);
  const came = !value && known(implied)?.[1];
  return (
    <select {...input} value={value || usual?.[0] || ""} onChange={(event) => set(event.currentTarget.value)}>
      {!usual && <option value="">{came ? `${open} (${came})` : open}</option>}
      {value && !known(value) && <option value={value}>{value}</option>}
      {choices.map(([choice, label]) => <option key={choice} value={choice}>{label}</option>)}
    </select>
  );
}

const Browse = ({ control: { name, label } }: Props) => (
  <IconButton icon="folder" label={`${label}: choose a file`} onClick={() => pickFile((file) => addFiles([file], { setting: name }))} />
);

function Slider(props: Props & { least: number; most: number; unit: string }) {
  const { control, value, implied, least, most, unit, set } = props;
  const at = Math.max(least, Math.min(most, parseFloat(value || implied || "") || 0));
  const share = (number: number) => `${(100 * (number - least)) / (most - least)}%`;
  const origin = Math.max(least, 0);
  return (
    <>
      <input
        type="range"
        aria-label={`${control.label} slider`}
        min={least}
        max={most}
        value={at}
        style={{ "--from": share(Math.min(at, origin)), "--to": share(Math.max(at, origin)) }}
        onInput={(event) => set(event.currentTarget.value + unit)}
      />
      <Field {...props} implied={implied ?? "auto"} />
    </>
  );
}

function Color(props: Props & { choices: Choice[] }) {
  const { control, value, implied, choices, set } = props;
  const isNamed = (text: string) => choices.some(([choice]) => choice === text);
  const color = isNamed(value) ? "" : value;
  return (
    <>
      {choices.length > 0 && <Choices label={control.label} value={value || implied || control.default} choices={choices} onChange={set} />}
      <span class="well" style={{ "--color": color && CSS.supports("color", color) ? color : "" }} data-empty={!color}>
        <input type="color" aria-label={`${control.label}: pick a colour`} value={/^#[\da-f]{6}$/i.test(color) ? color : "#ffffff"} onInput={(event) => set(event.currentTarget.value)} />
      </span>
      <Field {...props} value={color} implied={choices.length ? "or a CSS colour" : "auto"} />
    </>
  );
}

const Swatch = ({ colors }: { colors: string[] }) => <span class="swatch" style={{ background: `linear-gradient(${colors.join()})` }} />;

function Palette(props: Props & { presets: [string, string[]][] }) {
  const { control, value, implied, presets, set } = props;
  const isPreset = presets.some(([name]) => name === value);
  const choices = presets.map(([name, colors]) => [name, name, <Swatch key={name} colors={colors} />] as const);
  return (
    <>
      <Choices label={control.label} class="swatches" value={value || implied} choices={choices} onChange={set} />
      {value && !isPreset && picture.value && <Swatch colors={picture.value.colors} />}
      <Field {...props} implied="or colours: black, red, gold" />
      <Browse {...props} />
    </>
  );
}

export function Widget(props: Props) {
  const { control, value, implied, input, set } = props;
  switch (control.widget) {
    case "switch": {
      const toggle = (isOn: boolean) => set(String(isOn) === control.default ? "" : String(isOn));
      const isOn = (value || implied || control.default) === "true";
      return <input type="checkbox" role="switch" {...input} checked={isOn} onChange={(event) => toggle(event.currentTarget.checked)} />;
    }
    case "slider":
      return <Slider {...props} least={control.least} most={control.most} unit={control.unit} />;
    case "menu":
      return <Menu {...props} choices={control.choices} open={control.default || implied ? "Auto" : "None"} />;
    case "color":
      return <Color {...props} choices={control.choices} />;
    case "palette":
      return <Palette {...props} presets={control.presets} />;
    case "field":
      return <Field {...props} examples={control.examples} />;
    case "font":
      // There is no list to choose from, but a name that is typed gives the command that uses it.
      if (!control.installed) return [<Field key="name" {...props} implied="Built in" />, <Browse key="file" {...props} />];
      findFonts();
      return [<Menu key="menu" {...props} choices={fonts.value.map((font) => [font, font])} open="Built in" />, <Browse key="file" {...props} />];
    case "file":
      return [<Menu key="menu" {...props} choices={control.choices} open={control.default ? "Auto" : "None"} />, <Browse key="file" {...props} />];
  }
}
