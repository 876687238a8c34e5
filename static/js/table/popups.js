// Opens dialogs that are copied from a <template>. They lie over anything else, and are removed once closed.

import { byId } from "../base/dom.js";

/**
 * @param {string} id A template's.
 * @returns {any}
 */
export function copyOf(id) {
  return /** @type {HTMLTemplateElement} */ (byId(id)).content.firstElementChild?.cloneNode(true);
}

/** @type {(id: string, fill?: (dialog: HTMLDialogElement) => void) => HTMLDialogElement} */
export function openCopy(id, fill) {
  const dialog = copyOf(id);
  fill?.(dialog);
  dialog.addEventListener("close", () => {
    document.body.append(byId("toasts"));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
