// The booth's mirror.

import { sleep } from "./connection.js";

const TRY_AGAIN_MS = 3000;
const video = document.querySelector("video");

export const hasCamera = Boolean(navigator.mediaDevices);

/** For good: a camera that is refused, busy or unplugged is asked for again. `tell` hears whether it is on. */
export async function keepCameraOn(tell) {
  for (;;) {
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: 1920 } });
      const [track] = video.srcObject.getVideoTracks();
      const ended = new Promise((resolve) => (track.onended = resolve));
      await video.play();
      tell(true);
      await ended;
    } catch {
      video.srcObject?.getTracks().forEach((track) => track.stop());
    }
    tell(false);
    await sleep(TRY_AGAIN_MS);
  }
}

/** Safari pauses a video while it is hidden. */
export function wakeMirror() {
  if (video.srcObject) video.play().catch(() => {});
}

/** Only as much as the mirror shows, so that nobody is drawn who thought that they were out of the picture. */
export function snapshot() {
  const { videoWidth, videoHeight, clientWidth, clientHeight } = video;
  const scale = Math.min(videoWidth / clientWidth, videoHeight / clientHeight);
  const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(video, (width - videoWidth) / 2, (height - videoHeight) / 2);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
}
