// Reduces a large JPEG to the size that the site keeps, so that a phone sends a fraction of the bytes.
// Browsers differ over orientation and colour profiles. So the browser gets the pixels alone, and the site gets
// those two back and deals with them as it does for any photo.

const LONGEST_SIDE = 4096;
const LEAST_BYTES = 6e6; // A smaller file is sent sooner than it is reduced.
const [MOST_BYTES, MOST_PIXELS] = [55e6, 65e6]; // More could cost a phone its tab.
const [JPEG, QUALITY] = [{ type: "image/jpeg" }, 0.95];
const [START, END, SCAN, EXIF_OR_XMP, EXTENSION] = [0xffd8, 0xffd9, 0xffda, 0xffe1, 0xffe2];
const FRAMES = [0xffc0, 0xffc1, 0xffc2];

/** The file to send. It is the one given whenever there is a doubt, and the site then says what is wrong with it. */
export async function shrunk(file) {
  const small = file.size > LEAST_BYTES && file.size < MOST_BYTES && (await shrink(file).catch(() => null));
  return small && small.size < file.size ? small : file;
}

async function shrink(file) {
  const { start, metadata, pixels, width, height, colours } = await takenApart(file);
  const scale = LONGEST_SIDE / Math.max(width, height);
  if (!(scale < 1) || colours !== 3 || width * height > MOST_PIXELS) return null;
  // In one piece, since Firefox looks only at the first for the kind of file.
  const bare = new Blob([await new Blob([start, ...pixels]).arrayBuffer()], JPEG);
  const small = await redrawn(bare, Math.round(width * scale), Math.round(height * scale));
  return new File([start, ...metadata, ...(await takenApart(small)).pixels], file.name, JPEG);
}

/** Throws unless it is a JPEG that ends as it should. A browser would fill in one that is cut short. */
async function takenApart(file) {
  const view = new DataView(await file.arrayBuffer());
  if (view.getUint16(0) !== START || view.getUint16(view.byteLength - 2) !== END) throw new Error("not a whole JPEG");
  const part = (from, to) => new Uint8Array(view.buffer).subarray(from, to);
  const jpeg = { start: part(0, 2), metadata: [], pixels: [] };
  for (let place = 2, end; ; place = end) {
    const marker = view.getUint16(place);
    if (marker === SCAN) return { ...jpeg, pixels: [...jpeg.pixels, part(place)] };
    if (marker < 0xffc0 || marker === 0xffff) throw new Error("not a plain JPEG");
    end = place + 2 + view.getUint16(place + 2);
    const isProfile = marker === EXTENSION && String.fromCharCode(...part(place + 4, place + 15)) === "ICC_PROFILE";
    if (marker === EXIF_OR_XMP || isProfile) jpeg.metadata.push(part(place, end));
    else if (marker !== EXTENSION) jpeg.pixels.push(part(place, end));
    if (FRAMES.includes(marker)) {
      [jpeg.height, jpeg.width, jpeg.colours] = [view.getUint16(place + 5), view.getUint16(place + 7), view.getUint8(place + 9)];
    }
  }
}

async function redrawn(jpeg, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const corner = () => context.getImageData(width - 1, height - 1, 1, 1).data;
  let picture;
  try {
    // Against fingerprinting, some browsers give noise or white in place of what a canvas holds.
    context.fillStyle = "rgb(10, 120, 230)";
    context.fillRect(width - 1, height - 1, 1, 1);
    if (corner().join() !== "10,120,230,255") throw new Error("the canvas cannot be read");
    context.clearRect(0, 0, width, height);
    picture = await createImageBitmap(jpeg, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
    context.drawImage(picture, 0, 0, width, height);
    if (corner()[3] !== 255) throw new Error("not all of it was drawn");
    return await new Promise((resolve) => canvas.toBlob(resolve, JPEG.type, QUALITY));
  } finally {
    picture?.close();
    canvas.width = 0; // Safari would keep its memory.
  }
}
