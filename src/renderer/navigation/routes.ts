/** Each screen and what it is opened with. Parameters are text, because the URL holds them. */
export interface Routes {
  /** Leads on to the first pipeline. */
  start: object;
  pipeline: { slug: string };
  spending: { slug: string };
  transactions: { slug: string };
  review: { slug: string };
  dashboards: { slug: string; id?: string };
  /** Opened at a node's id, or at a JSON Pointer into the config. */
  editor: { slug: string; node?: string; pointer?: string };
  statements: { slug: string; file?: string };
  /** `edit` opens the form of an import, or when empty of a new one. */
  imports: { slug: string; edit?: string };
  history: { slug: string };

  table: { slug: string; table: string };
  parquet: { path: string };
  console: { sql?: string };

  runs: object;
  run: { id: string };
  files: { search?: string };
  /** A raw file's text. `file` is a path in the lake. */
  file: { file: string; line?: string };
  settings: object;
}

export type ScreenName = keyof Routes;
export type Route = { [Name in ScreenName]: { screen: Name } & Routes[Name] }[ScreenName];

/** As in `#/table?slug=spending&table=transactions`. */
export function toHash({ screen, ...params }: Route): string {
  const given = Object.entries<string | undefined>(params).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return given.length > 0 ? `#/${screen}?${new URLSearchParams(given).toString()}` : `#/${screen}`;
}

export function fromHash(hash: string): Route {
  const [, screen = 'start', query] = /^#\/([\w-]+)\??(.*)$/.exec(hash) ?? [];
  return { ...Object.fromEntries(new URLSearchParams(query)), screen } as Route;
}

export const slugOf = (route: Route) => ('slug' in route ? route.slug : undefined);

/** Routes with the same key show the same subject, so the screen keeps its state between them. */
export function screenKey(route: Route): string {
  const { slug, table, path, id, file } = route as Partial<Record<string, string>>;
  return JSON.stringify([route.screen, slug ?? path ?? id ?? file, table]);
}
