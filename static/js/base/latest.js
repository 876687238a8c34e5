// Cancels the earlier request when something is fetched again, so that a slow old answer cannot replace a new one.

/** Each call of the result aborts the request before, and gives the signal for the next. */
export function onlyLatest() {
  /** @type {AbortController | undefined} */
  let loading;
  return () => {
    loading?.abort();
    loading = new AbortController();
    return loading.signal;
  };
}
