interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function keepingIn<Key, Value>(store: Store<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = store.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    store.set(key, value);
    return value;
  };
}

/** Keeps every answer for good, so the keys must be few. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return keepingIn(new Map<Key, Value>(), compute);
}

/** Keeps each answer for as long as its key lives. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return keepingIn(new WeakMap<Key, Value>(), compute);
}
