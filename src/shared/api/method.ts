import type { z } from 'zod';

/** One call of the API. Its parameters are checked on arrival; `result` exists only as a type. */
export interface Method<Params extends z.ZodType = z.ZodType, Result = unknown> {
  params: Params;
  result?: Result;
}

/** Declares a method: `takes(z.object({ slug })).gives<Run>()`. */
export function takes<Params extends z.ZodType>(params: Params) {
  return { gives: <Result = void>(): Method<Params, Result> => ({ params }) };
}

export type ResultOf<M> = M extends Method<z.ZodType, infer Result> ? Result : never;

/** The service's side of a map of methods. `signal` fires when the caller cancels or goes away. */
export type Handlers<Methods extends Record<string, Method>> = {
  [Name in keyof Methods]: (
    params: z.output<Methods[Name]['params']>,
    signal: AbortSignal,
  ) => ResultOf<Methods[Name]> | Promise<ResultOf<Methods[Name]>>;
};
