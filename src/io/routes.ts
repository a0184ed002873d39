// How one path on the disk stands to another. Nothing here looks at the disk.
import { isAbsolute, relative, sep } from "node:path";

/** The way from a folder to a path, with `/` between its names on every system. */
export function routeOf(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether a path is this folder, or lies inside it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
