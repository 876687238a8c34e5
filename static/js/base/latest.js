// For something that is fetched again and again, where a slow old answer must not land on top of a new one.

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
