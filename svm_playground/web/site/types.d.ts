// What the site's page, worker and service worker tell each other.

interface Part {
  path: string;
  size: number;
}

/** As release.py writes it into each page. */
interface Release {
  start: Record<string, Part>;
  onDemand: Record<string, Part>;
  screens: Record<string, Part>;
  lockInfo: object;
}

/** A method of the Tab, with its arguments. */
type Step =
  | ["arrive", session: string, page: string, query: string]
  | ["receive", message: string]
  | ["enter", page: string]
  | ["follow", page: string, query: string]
  | ["bring", uploader: string, file: File, ticket: string];

type WorkerRequest = { release: Release } | { preview: string } | { steps: Step[]; ticket: string };
type WorkerNews =
  | { began: true }
  | { progress: Pair }
  | { interim: string }
  | { reading: string | null }
  | { answer: string }
  | { failure: string };

declare const KEPT_FILES: { folder: string; files: string[]; pages: string[] };

/** The little that is used of a service worker's scope, whose full types clash with the page's. */
interface ServiceScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "fetch",
    listener: (event: {
      request: Request;
      waitUntil(work: Promise<void>): void;
      respondWith(reply: Promise<Response>): void;
    }) => void,
  ): void;
}
