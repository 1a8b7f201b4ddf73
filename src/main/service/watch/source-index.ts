import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { lakePath } from '../../engine/lake/paths.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { isIgnoredName, sourceFolder } from '../../engine/read/list-files.ts';

/** Letter case is dropped, as many file systems do: a look too many costs nothing. */
const segmentsOf = (path: string) => path.normalize().toLowerCase().split('/').filter(Boolean);

/** Whether a change at `path` may be one of a file in `folder`, or of a folder on the way to it. */
function concerns(folder: string[], path: string[]): boolean {
  const sameWay = folder.every((name, depth) => depth >= path.length || path[depth] === name);
  return sameWay && !path.slice(folder.length).some(isIgnoredName);
}

/** Which pipelines read which folders. A pipeline whose config is invalid reads none. */
export class SourceIndex {
  readonly #lake: string;
  readonly #folders = new Map<string, string[][]>();

  constructor(lake: string) {
    this.#lake = lake;
    for (const slug of listPipelines(lake)) this.refresh(slug);
  }

  get slugs(): string[] {
    return [...this.#folders.keys()];
  }

  /** Reads a pipeline's config again; false when the pipeline is not there. */
  refresh(slug: string): boolean {
    this.#folders.delete(slug);
    if (!listPipelines(this.#lake).includes(slug)) return false;
    const sources = loadPipeline(this.#lake, slug).config?.source_containers ?? [];
    this.#folders.set(
      slug,
      sources.map((source) => segmentsOf(lakePath(this.#lake, sourceFolder(this.#lake, source)))),
    );
    return true;
  }

  /** `path` is relative to the lake. */
  readersOf(path: string): string[] {
    const segments = segmentsOf(path);
    return [...this.#folders]
      .filter(([, folders]) => folders.some((folder) => concerns(folder, segments)))
      .map(([slug]) => slug);
  }
}
