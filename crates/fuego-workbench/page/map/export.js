// The map as a file.

import { Refusal, post } from "../api.js";
import { dialog, download, h } from "../dom.js";

const PNG_WIDTH = 2400;

/** @param {Blob} drawing @returns {Promise<Blob | null>} */
async function asPng(drawing) {
  const image = h("img", { src: URL.createObjectURL(drawing) });
  await image.decode();
  const canvas = h("canvas", { width: PNG_WIDTH, height: Math.round(PNG_WIDTH * image.naturalHeight / image.naturalWidth) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {import("../scenario.js").Scenario} scenario */
export async function exportMap(scenario) {
  const kind = await dialog("Export the map", h("p", {}, "It shows everything, hidden works and mines too. The sheet has a map without them."), ["PNG", "SVG"]);
  if (!kind) return;
  const drawing = new Blob([await post("map", scenario.current)], { type: "image/svg+xml" }), file = kind === "PNG" ? await asPng(drawing) : drawing;
  if (!file) throw new Refusal("The browser could not make the picture.");
  download(`${scenario.stem}.${kind.toLowerCase()}`, file);
}
