import { api } from "../../wire/api";

const PNG_SCALE = 3;

function offer(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function asPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function downloadPicture(xgid: string, format: "svg" | "png"): Promise<void> {
  const params = { query: { id: xgid } };
  const svg: string = await api.get("/api/diagram", { params, parseAs: "text" });
  const file = format === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  offer(file, `barpoint-position.${format}`);
}

export async function downloadCollection(id: string, format: "xgid" | "anki"): Promise<void> {
  const params = { path: { collection_id: id }, query: { format } };
  const path = "/api/collections/{collection_id}/export";
  offer(await api.get(path, { params, parseAs: "blob" }), `barpoint-${format}.txt`);
}
