/** Works out the answer for each key once, and keeps it for as long as the returned function lives. */
export function remembered<Key, Answer>(find: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new Map<Key, Answer>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Answer;
    const answer = find(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Works out the value on first use. Even a `require` of a loaded module is too slow to repeat in a loop. */
export function once<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
