/** Returns what shortens a path to its last two names, or to as many more as tell all of `paths` apart. */
export function pathLabeller(paths: readonly string[]): (path: string) => string {
  const distinctPaths = [...new Set(paths)];
  const ending = (path: string, names: number): string =>
    path.split(/[\\/]/).slice(-names).join("/");
  const countApart = (names: number): number =>
    new Set(distinctPaths.map((path) => ending(path, names))).size;
  let names = 2;
  while (countApart(names) < countApart(Infinity)) names++;
  return (path) => ending(path, names);
}
