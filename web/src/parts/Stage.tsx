// The picture, and the controls that change only how it is seen.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Choices } from "../controls/Choices.tsx";
import { IconButton } from "../controls/Icon.tsx";
import type { Picture } from "../protocol.ts";
import { draft } from "../state/draft.ts";
import { canvas, frame, isPlaying, picture, seek } from "../state/playback.ts";
import { settled } from "../state/results.ts";
import { stored } from "../state/stored.ts";
import { Alert } from "./Alert.tsx";
import { Handles } from "./Handles.tsx";

const SURROUNDS = (["dark", "light", "chequered"] as const).map((name) => [name, `On a ${name} background`, <span key={name} class={`surround ${name}`} />] as const);
const ZOOMS = [["fit", "Fit"], ["1", "1×"], ["2", "2×"], ["4", "4×"]] as const;

const surround = stored("surround", "dark");
const zoomChoice = stored("zoom", "fit");

/** A whole zoom keeps every pixel sharp, so it is used unless it wastes much of the room. */
function fitting({ width, height }: Picture, room: DOMRectReadOnly) {
  const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
  return (Math.floor(most) >= 0.75 * most ? Math.floor(most) : most) / devicePixelRatio;
}

/** At any other zoom, squares of unequal sizes would make smooth letters look jagged. */
const staysSharp = (zoom: number) => zoom >= 2 || Number.isInteger(zoom) || Number.isInteger(zoom * devicePixelRatio);

const holdCanvas = (holder: HTMLElement | null) => holder?.prepend(canvas);

function Viewport() {
  const [element, room] = [useRef<HTMLDivElement>(null), useSignal<DOMRectReadOnly>()];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (room.value = entry?.contentRect));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  const shown = picture.value;
  const zoom = shown && room.value && (Number(zoomChoice.value) || fitting(shown, room.value));
  return (
    <div class={`viewport surround ${surround.value}`} ref={element} tabIndex={0} role="group" aria-label="The picture" aria-busy={settled.value !== draft.value}>
      {zoom && (
        <div class={staysSharp(zoom) ? "picture sharp" : "picture"} style={{ width: `${shown.width * zoom}px`, height: `${shown.height * zoom}px` }}>
          <div ref={holdCanvas} />
          <Handles picture={shown} zoom={zoom} />
        </div>
      )}
    </div>
  );
}

function Scrubber() {
  const last = (picture.value?.frames ?? 1) - 1;
  const scrub = (number: number) => {
    isPlaying.value = false;
    seek(number);
  };
  return (
    <>
      <input
        type="range"
        class="scrubber"
        aria-label="Frame"
        max={last}
        value={frame.value}
        style={{ "--from": "0%", "--to": `${(100 * frame.value) / (last || 1)}%` }}
        onFocus={() => (isPlaying.value = false)}
        onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
      />
      <span class="count">{frame.value} / {last}</span>
    </>
  );
}

export const Stage = () => (
  <section class="stage" aria-label="Preview">
    <Viewport />
    <Alert />
    <div class="toolbar">
      <IconButton icon={isPlaying.value ? "pause" : "play"} label={isPlaying.value ? "Pause" : "Play"} onClick={() => (isPlaying.value = !isPlaying.value)} />
      <Scrubber />
      <Choices label="Seen" class="surrounds" value={surround.value} choices={SURROUNDS} onChange={(name) => (surround.value = name)} />
      <Choices label="Zoom" value={zoomChoice.value} choices={ZOOMS} onChange={(name) => (zoomChoice.value = name)} />
    </div>
  </section>
);
