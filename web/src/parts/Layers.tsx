import { useId } from "preact/hooks";

import { Choices } from "../controls/Choices.tsx";
import { Icon, IconButton } from "../controls/Icon.tsx";
import { Fault, Settings, faultOf } from "../controls/Setting.tsx";
import { pickFile } from "../files.ts";
import type { Control, Layer } from "../protocol.ts";
import { addFiles } from "../state/actions.ts";
import { addLayer, draft, edit, moveLayer, removeLayer, select, selected } from "../state/draft.ts";
import { picture } from "../state/playback.ts";

const USES = [
  ["logo", "Logo"],
  ["mask", "Stencil"],
  ["backdrop", "Photo"],
] as const;

export const nameOf = ({ source }: Layer) => source.replace(/\s+/g, " ").trim() || "No words";

function Row({ layer, index }: { layer: Layer; index: number }) {
  const [name, isSelected] = [nameOf(layer), index === selected.value];
  const last = draft.value.layers.length - 1;
  return (
    <li class={isSelected ? "selected" : ""}>
      <button class="title" aria-pressed={isSelected} onClick={() => select(index)}>
        <Icon name={layer.kind} />
        <span>{name}</span>
      </button>
      {last > 0 && <IconButton icon="up" label={`Move ${name} up`} disabled={index === 0} onClick={() => moveLayer(index, index - 1)} />}
      {last > 0 && <IconButton icon="down" label={`Move ${name} down`} disabled={index === last} onClick={() => moveLayer(index, index + 1)} />}
      <IconButton icon="close" label={`Remove ${name}`} onClick={() => removeLayer(index)} />
    </li>
  );
}

function Inspector({ layer, index, controls }: { layer: Layer; index: number; controls: Control[] }) {
  const [id, fault] = [useId(), faultOf(layer.kind, index)];
  const type = (source: string) => edit(({ layers }) => (layers[index] = { ...layer, source }), `words ${index}`);
  const useAs = (kind: (typeof USES)[number][0]) =>
    edit(({ layers, settings }) => {
      if (kind === "backdrop") return (settings.backdrop = layers.splice(index, 1)[0]!.source);
      const suits = ([name]: [string, string]) => controls.some((control) => control.name === name && control.only.includes(kind));
      layers[index] = { ...layer, kind, settings: Object.fromEntries(Object.entries(layer.settings).filter(suits)) };
    });
  const area = picture.value?.areas[index];
  const size = area && `${Math.round((100 * area.height) / picture.value!.height)}%`;
  return (
    <>
      {layer.kind === "text" ? (
        <textarea aria-label="Words" aria-invalid={!!fault} aria-describedby={fault && id} rows={2} value={layer.source} onInput={(event) => type(event.currentTarget.value)} />
      ) : (
        <Choices label="Use the picture as" value={layer.kind} choices={USES} onChange={useAs} />
      )}
      {fault && <Fault id={id}>{fault}</Fault>}
      <Settings controls={controls.filter(({ only }) => only.includes(layer.kind))} scope={index} implied={{ size, at: "auto" }} more="More for this layer" />
    </>
  );
}

export function Layers({ controls }: { controls: Control[] }) {
  const { layers } = draft.value;
  const layer = layers[selected.value];
  return (
    <section class="stack">
      <div class="heading">
        <h2>Layers</h2>
        <button aria-label="Add text" onClick={() => addLayer({ kind: "text", source: "FIRE", settings: {} })}>
          <Icon name="plus" /> Text
        </button>
        <button aria-label="Add a logo" onClick={() => pickFile((file) => addFiles([file], { setting: "logo" }))}>
          <Icon name="plus" /> Logo
        </button>
      </div>
      {layer && <ol class="layers">{layers.map((layer, index) => <Row key={index} layer={layer} index={index} />)}</ol>}
      {layer && <Inspector layer={layer} index={selected.value} controls={controls} />}
      <button class="drop" onClick={() => pickFile((file) => addFiles([file]))}>
        Drop, paste or <u>choose</u> a logo, photo, font, palette or doomfire file
      </button>
    </section>
  );
}
