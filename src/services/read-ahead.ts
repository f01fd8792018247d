/** For a read that is begun before it is needed. Its failure is thrown when its turn comes, which may be never. */
export function readAhead<Value>(reading: Promise<Value>): Promise<Value> {
  reading.catch(() => {});
  return reading;
}
