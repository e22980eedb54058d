// The large files are stored compressed, so that even a plain file server sends little.
const fetchFromSite = fetch.bind(self);

export async function download(address, type = "application/octet-stream") {
  const response = await fetchFromSite(address);
  if (!response.ok) throw new Error(`${address.split("/").pop()} could not be downloaded`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}

export async function downloadModule(address) {
  const response = await download(address, "text/javascript");
  return import(URL.createObjectURL(await response.blob()));
}
