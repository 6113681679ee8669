/** Decoding a picture, which Pillow does everywhere but in a browser. */

const STRIP_PIXELS = 4_000_000; // phones refuse a canvas that is as large as a photo

/**
 * The picture as a Netpbm PAM file, which is a header and then the raw pixels.
 * @param {Blob} file
 * @param {number} mostPixels of a larger one, only the header is given, for Python to refuse
 */
export async function decoded(file, mostPixels) {
  // Like Pillow, take the colours as they are stored.
  const picture = await createImageBitmap(file, {
    colorSpaceConversion: "none",
    premultiplyAlpha: "none",
  });
  const { width, height } = picture;
  const header = new TextEncoder().encode(
    `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n`,
  );
  if (width * height > mostPixels) return header;
  const whole = new Uint8Array(header.length + width * height * 4);
  whole.set(header);
  const stripHeight = Math.ceil(STRIP_PIXELS / width);
  for (let top = 0; top < height; top += stripHeight) {
    const rows = Math.min(stripHeight, height - top);
    const context = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("the browser gives no canvas");
    context.drawImage(picture, 0, -top);
    whole.set(context.getImageData(0, 0, width, rows).data, header.length + top * width * 4);
  }
  picture.close();
  return whole;
}
