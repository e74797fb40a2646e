// Runs in the page: pictures as the hashes of their pixels.

window.hashOf = async (picture, x, y, width, height) => {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(picture, -x, -y);
  const hash = await crypto.subtle.digest("SHA-256", context.getImageData(0, 0, width, height).data);
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
};

window.decode = async (url) => {
  const data = await (await fetch(url)).arrayBuffer();
  const decoder = new ImageDecoder({ data, type: `image/${url.split(".").pop().replace("apng", "png")}` });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  const found = { hashes: [], milliseconds: [], plays: repetitionCount + 1 };
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    found.hashes.push(await hashOf(image, 0, 0, image.displayWidth, image.displayHeight));
    found.milliseconds.push(image.duration / 1000);
    image.close();
  }
  return found;
};
