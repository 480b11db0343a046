// The Settings screen: the model, and the providers' keys and addresses.

/** @import { Child, Screen, Setting, Settings } from "./types" */
import { call, openAPIURL } from "./api.js";
import { action, attempt, card, field, fill, h, notice, outlet, pageHead } from "./dom.js";
import { span } from "./format.js";

const MODEL = "OPENQA_MODEL";

/** @type {Record<string, string>} */
const TITLES = { anthropic: "Anthropic", openai: "OpenAI", google: "Google" };

/** @type {Screen} */
export async function settingsScreen() {
  const [body, out] = [h("div.stack"), outlet()];
  /** @type {Map<Setting, HTMLInputElement>} */
  const inputs = new Map();

  // A key's field is empty unless a new one was typed.
  const edits = () => Object.fromEntries([...inputs]
    .map(([setting, input]) => [setting.name, input.value.trim(), setting.savedValue ?? ""])
    .filter(([, value, saved]) => value !== saved));

  /**
   * Saves changes, and leaves whatever else has been typed as it is.
   * @param {Record<string, string>} changes
   */
  async function save(changes = edits()) {
    if (!Object.keys(changes).length) return;
    /** @type {Settings} */
    const view = await call("PUT", "settings", changes);
    const typed = edits();
    draw(view);
    for (const [{ name }, input] of inputs) if (name in typed && typed[name] !== changes[name]) input.value = typed[name];
  }
  const said = (/** @type {string} */ text) => void fill(out, notice("pass", h("p", {}, text)));

  /** @param {Settings} view */
  function draw({ path, providers, settings }) {
    inputs.clear();
    /**
     * @param {string} label
     * @param {string | undefined} name
     * @param {string} placeholder
     */
    const control = (label, name, placeholder) => {
      const setting = settings.find((s) => s.name === name);
      if (!setting) return null;
      const input = h("input", { value: setting.savedValue ?? "", placeholder, spellcheck: false, autocomplete: "off" });
      if (setting.secret) Object.assign(input, { type: "password", autocomplete: "new-password", placeholder: setting.saved ? "Type a new key to replace it" : placeholder });
      inputs.set(setting, input);
      const forget = action("link", "Forget it", out, () => save({ [setting.name]: "" }).then(() => said("Forgotten.")));
      return field(label, input, standing(setting, forget));
    };
    // Providers that read the same variables share a row.
    const keyed = providers.filter((p, i) => p.key && providers.findIndex((other) => other.key === p.key) === i);
    fill(body,
      card("Model", null, h("div.pad.stack", {},
        control("Default model", MODEL, "provider/name, or empty for none"),
        h("p.hint", {}, `The providers are ${providers.map((p) => p.name).join(", ")}. No model is used unless one is named.`))),
      card("Keys and addresses", null, h("ul.rows", {}, keyed.map((p) => {
        const title = TITLES[p.name] ?? p.name;
        const sharing = providers.filter((other) => other !== p && other.key === p.key).map((other) => other.name);
        return h("li.pad.provider", {}, h("div", {}, h("h3", {}, title), sharing.length && h("p.hint", {}, `Also for ${sharing.join(", ")}`)),
          control(`${title} API key`, p.key, ""), control(`${title} address`, p.baseUrl, "The provider's own"));
      })), h("p.pad.tray.hint", {}, "Kept in ", h("code", {}, path), ", which only you can read. A key is never sent back to this page.")));
  }
  draw(await call("GET", "settings"));

  const submit = h("button.primary", {}, "Save");
  const test = action("plain", "Save and test the connection", out, async () => {
    await save();
    fill(out, notice("accent", h("p", {}, "Sending the model one small prompt…")));
    /** @type {{model: string, durationMs: number}} */
    const { model, durationMs } = await call("POST", "settings/test");
    said(`Connected: ${model} answered and called a tool in ${span(durationMs)}.`);
  });
  const onsubmit = attempt(submit, out, () => save().then(() => said("Saved.")));
  return [
    pageHead("Settings", "For all your projects, here and on the command line. The environment and the project's own files come first."),
    h("form.stack.narrow", { onsubmit }, body, h("div.actions", {}, submit, test), out),
    h("p.hint", {}, "To start runs from CI, see the ", h("a", { href: openAPIURL, target: "_blank" }, "OpenAPI description"), "."),
  ];
}

/**
 * Says where a setting's value comes from.
 * @param {Setting} setting
 * @param {Child} forget
 * @returns {Child[]}
 */
function standing({ name, secret, saved, overridden, value }, forget) {
  const source = name === MODEL ? "The environment or the project" : "The environment";
  return [
    overridden && h("span.strong", {}, `${source} sets ${secret ? name : value || "none"}, which wins. `),
    secret && saved && "A key is saved. ", secret && saved && forget,
    !overridden && !(secret && saved) && h("code", {}, name),
  ];
}
