/** The cache in which the service worker leaves what was shared, as forms. */
export const SHARED = "slidewise shared";

/** Hands each form over, and only then forgets it. @param {(files: File[], text: string) => Promise<unknown>} receive */
export async function collectShared(receive) {
  const cache = await caches.open(SHARED);
  for (const request of await cache.keys()) {
    const form = await (await cache.match(request))?.formData();
    const files = form?.getAll("files").filter((file) => file instanceof File && file.size > 0) ?? [];
    await receive(/** @type {File[]} */ (files), `${form?.get("url") || form?.get("text") || ""}`);
    await cache.delete(request);
  }
}
