import { download } from "../../lib/download";
import { api } from "../../wire/api";

const PNG_SCALE = 3;

async function asPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function downloadPicture(xgid: string, format: "svg" | "png"): Promise<void> {
  const params = { query: { id: xgid } };
  const svg: unknown = await api.get("/api/diagram", { params, parseAs: "blob" });
  download(format === "png" ? await asPng(svg as Blob) : svg, `barpoint-position.${format}`);
}

export async function downloadCollection(id: string, format: "xgid" | "anki"): Promise<void> {
  const params = { path: { collection_id: id }, query: { format } };
  const path = "/api/collections/{collection_id}/export";
  download(await api.get(path, { params, parseAs: "blob" }), `barpoint-${format}.txt`);
}
