// The server's API.

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const useToken = (token) => sessionStorage.setItem("token", token.trim());

export const describeServer = () => call("GET", "server");
export const listRulebooks = () => call("GET", "rulebooks");
export const start = (source) => call("POST", "investigations", source);
export const read = (id) => call("GET", pathOf(id));
export const reply = (id, body) => call("POST", `${pathOf(id)}/replies`, body);
export const alternatives = (id) => call("GET", `${pathOf(id)}/alternatives`);
export const remove = (id) => call("DELETE", pathOf(id));

const pathOf = (id) => `investigations/${encodeURIComponent(id)}`;

async function call(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  let response, text;
  try {
    response = await fetch(`v1/${path}`, { method, headers, body: JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server cannot be reached. Nothing is lost: try again.");
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const data = isJson && text ? JSON.parse(text, keepDigits) : null;
  if (response.ok) return data;
  throw new ApiError(response.status, data?.detail ?? `${response.status} ${response.statusText}`);
}

/** A whole number too long for a JavaScript number is kept as its digits. */
const keepDigits = (_key, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
