import { hostname } from "node:os";

/** The same on every thread. It fits in Postgres's `application_name`, which holds 63 bytes. */
export const PROCESS_NAME = `${hostname().slice(0, 50)}:${process.pid}`;
