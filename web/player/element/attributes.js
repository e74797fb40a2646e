// Attributes, and the properties that mirror them. React and Vue set a prop as the attribute
// until the element is defined and as the property afterwards, so both take the same values.

export const ATTRIBUTES = ["name", "frame", "seed", "paused", "endless", "fill", "lit"];

/**
 * Whether a value turns a flag on. A bare attribute is "", and Vue writes `false` as "false".
 * @param {unknown} value
 */
export const isOn = (value) => value === "" || (!!value && value !== "false");

/**
 * An attribute's whole number, or `undefined` if it holds anything else.
 * @param {string | null} text
 */
export const whole = (text) => (text && /^\s*\d+\s*$/.test(text) ? BigInt(text) : undefined);

/**
 * Sets an attribute to a value's text. `null` and `undefined` remove it.
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
export const setText = (element, name, value) =>
  value == null ? element.removeAttribute(name) : element.setAttribute(name, `${value}`);

/**
 * Sets or removes an attribute that is off by default.
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
export const setFlag = (element, name, value) => setText(element, name, isOn(value) ? "" : null);

/**
 * What the getter of a flag that is on by default returns. To drop a prop, Vue sets a boolean
 * property to `false`, but removes the attribute of a numeric one. So beside Vue it is 1 or 0.
 * @param {boolean} flag
 */
export const droppable = (flag) => ("__VUE__" in globalThis ? +flag : flag);

/**
 * Applies what a page or a framework set on an element before it was defined.
 * @param {Element} element
 */
export const adoptEarlyProperties = (element) => {
  for (const [key, value] of Object.entries(element)) {
    // An own property would hide the accessor. A constructor may not set attributes, so that waits.
    if (ATTRIBUTES.includes(key)) {
      Reflect.deleteProperty(element, key);
      queueMicrotask(() => Reflect.set(element, key, value));
    }
    // React writes no attribute for `lit={false}`, so its own record of the props is the only trace.
    if (key.startsWith("__reactProps") && value.lit === false) queueMicrotask(() => setText(element, "lit", false));
  }
};
