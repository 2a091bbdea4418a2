// Calls the server's JSON API.

import { askForToken, token } from "./token.js";

/** A refusal by the server, with its HTTP status. */
export class Problem extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function send(method, path, { body, type, signal } = {}) {
  const headers = {};
  if (type) headers["Content-Type"] = type;
  if (token()) headers.Authorization = `Bearer ${token()}`;
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server can’t be reached. Is tabask serve still running?");
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForToken())) return send(method, path, { body, type, signal });
  const problem = await response.json().catch(() => ({}));
  signal?.throwIfAborted();
  throw new Problem(response.status, problem.detail ?? `The server replied with status ${response.status}.`);
}

const get = async (path, signal) => (await send("GET", path, { signal })).json();
const post = (path, value, signal) => send("POST", path, { body: JSON.stringify(value), type: "application/json", signal });
const tablePath = (id) => `tables/${encodeURIComponent(id)}`;

export const listTables = async () => (await get("tables")).tables ?? [];
export const getTable = (id, signal) => get(tablePath(id), signal);
export const removeTable = (id) => send("DELETE", tablePath(id));
export const getSuggestions = async (id, signal) => (await get(`${tablePath(id)}/suggestions`, signal)).questions ?? [];
export const getRows = (id, from, count, signal) => get(`${tablePath(id)}/rows?from=${from}&count=${count}`, signal);
export const ask = async (id, question, signal) => (await post(`${tablePath(id)}/ask`, { question }, signal)).json();
export const teach = async (id, teaching) => (await post(`${tablePath(id)}/teach`, teaching)).json();

/** The answer as a file of the format csv, svg or png. */
export const askForFile = async (id, question, format, signal) =>
  (await post(`${tablePath(id)}/ask?format=${format}`, { question }, signal)).blob();

export async function addTable(file, options) {
  const query = new URLSearchParams({ name: file.name, ...options });
  return (await send("POST", `tables?${query}`, { body: file, type: "application/octet-stream" })).json();
}

/** Gives a function whose every call aborts the signal of the call before, so that a late reply can't replace a newer one. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
