// How the element is laid out.

/** @import { Engine, Fire } from "./engine.js" */

/**
 * The style sheet of an element's shadow root.
 *
 * - The element is sized as an image is. Its `::before` is an empty grid that asks for the fire's
 *   width but can shrink to nothing, where a fixed width would force a parent's grid track open.
 * - With `fill`, that `::before` also gives the default height, which any CSS can then override.
 * - The picture keeps its proportions in any box, and stands on the bottom edge.
 * - The children become transparent, and not hidden, so that their text is still read out.
 *
 * @param {Fire} fire
 * @param {boolean} fills
 * @param {Engine} [engine] Absent while the children show.
 */
export const styleOf = ({ width, height, narrowest = 1 }, fills, engine) =>
  ":host{display:block;position:relative;overflow:hidden;max-width:100%;" +
  (fills ? "width:100%}" : `width:min(${width}px,100%);aspect-ratio:${width}/${height}}`) +
  ":host([hidden]){display:none}" +
  `:host::before{content:"";display:grid;grid-template-columns:minmax(0,${width}px);` +
  (fills ? `width:100%;max-height:${height}px;aspect-ratio:${narrowest}/${height}}` : "}") +
  `slot{display:block;position:absolute;inset:0;opacity:${+!engine}}` +
  "canvas,::slotted(img){position:absolute;left:0;bottom:0;image-rendering:pixelated;" +
  "object-fit:contain;object-position:bottom;pointer-events:none}" +
  "::slotted(img){width:100%!important;height:100%!important;" +
  (fills && narrowest < width ? "object-fit:cover}" : "}") +
  (engine ? canvasSize(engine, height) : "");

/**
 * Cells that the picture's edge cuts through make the canvas a little larger than the element.
 * @param {Engine} engine
 * @param {number} height
 */
const canvasSize = ({ wasm, pointer }, height) => {
  const percent = 100 * wasm.scale(pointer);
  const [across, down] = [wasm.columns(pointer) / wasm.width(pointer), wasm.rows(pointer) / height];
  return `canvas{width:${percent * across}%;height:${percent * down}%}`;
};
