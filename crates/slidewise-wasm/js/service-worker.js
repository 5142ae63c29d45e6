// Keeps the static site for use offline, and takes what other apps share with it.

import { SHARED } from "./shared.js";

/** The site's build defines these: its files, and a digest of them. */
const { files, digest } = /** @type {{files: string[], digest: string}} */ (
  /** @type {any} */ (globalThis).SLIDEWISE_SITE
);
/** The DOM's types know no service worker. @type {any} */
const worker = self;
const { scope } = worker.registration;
/** Other sites on the same host have caches too. */
const PREFIX = `slidewise ${scope} `;
const CACHE = PREFIX + digest;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...files].map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const page = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(page, { cacheName: CACHE })) ?? fetch(request);
}

/** What is shared waits in a cache for the page. It is never sent to the host. @param {Request} request */
async function receive(request) {
  const [form, cache] = await Promise.all([request.formData(), caches.open(SHARED)]);
  await cache.put(`${scope}shared/${crypto.randomUUID()}`, new Response(form));
  return Response.redirect(scope, 303);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "POST" && url === `${scope}share`) event.respondWith(receive(event.request));
  else if (method === "GET") event.respondWith(respond(event.request));
});
