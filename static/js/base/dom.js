// Small helpers for finding elements and for handling events.

/**
 * Finds an element that the page always has.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Handles an event from any element that matches, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: any, event: any) => void} handler
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handler(element, event);
  });
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {any[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

/**
 * Fires an event on the page's body, for any script to handle with `on`. Returns false if a handler cancelled it.
 * @param {string} type
 * @param {unknown} detail
 */
export function announce(type, detail) {
  return document.body.dispatchEvent(new CustomEvent(type, { bubbles: true, cancelable: true, detail }));
}
