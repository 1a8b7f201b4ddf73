import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { arrayOf, type DataType, INT64 } from '../data-type.ts';
import { call, type Expr } from '../expr.ts';
import { isRandom, spelledSize } from './tree-facts.ts';

/** Below this, spelling a value again is cheaper than a lambda, and the emitter can often compute it once. */
const LARGEST_REPEATED = 120;

let parametersInScope = 0;

/** `template` has the list as `#0`, `lambda …` as `$lambda`, and `more` from `#2`. */
export function lambdaCall(
  template: string,
  list: Expr,
  types: readonly DataType[],
  build: (...parameters: Expr[]) => Expr,
  ...more: Expr[]
): Expr {
  const binds = types.map((_, index) => `${HIDDEN_PREFIX}p${parametersInScope + index}`);
  parametersInScope += types.length;
  try {
    const body = build(
      ...types.map((type, index): Expr => ({
        kind: 'call',
        type,
        template: binds[index]!,
        args: [],
        parameter: true,
      })),
    );
    const spelled = template.replace('$lambda', `lambda ${binds.join(', ')}: #1`);
    return { kind: 'call', type: body.type, template: spelled, args: [list, body, ...more], binds };
  } finally {
    parametersInScope -= types.length;
  }
}

export const elementType = ({ type }: Expr): DataType => (type.kind === 'array' ? type.element : type);

type ElementFunction = (element: Expr, position: Expr) => Expr;

const parameterTypes = (list: Expr, build: ElementFunction) =>
  [elementType(list), INT64].slice(0, Math.max(1, build.length));

/** Positions count from 1. */
export function mapList(list: Expr, build: ElementFunction): Expr {
  const mapped = lambdaCall('list_transform(#0, $lambda)', list, parameterTypes(list, build), build);
  return { ...mapped, type: arrayOf(mapped.type) };
}

export function filterList(list: Expr, keep: ElementFunction): Expr {
  return {
    ...lambdaCall('list_filter(#0, $lambda)', list, parameterTypes(list, keep), keep),
    type: list.type,
  };
}

/**
 * Lets `build` use each value many times. A large or random one is evaluated once, by a lambda, so that the SQL
 * grows in step with the expression rather than exponentially.
 */
export function sharing(values: readonly Expr[], build: (...values: Expr[]) => Expr): Expr {
  const costly = values.flatMap((value, index) =>
    spelledSize(value) > LARGEST_REPEATED || isRandom(value) ? [index] : [],
  );
  if (costly.length === 0) return build(...values);
  const fields = costly.map((index, place) => `v${index} := #${place}`).join(', ');
  const type: DataType = {
    kind: 'struct',
    fields: costly.map((index) => ({ name: `v${index}`, type: values[index]!.type })),
  };
  const packed = call(arrayOf(type), `[struct_pack(${fields})]`, ...costly.map((index) => values[index]!));
  return lambdaCall('list_transform(#0, $lambda)[1]', packed, [type], (all) =>
    build(
      ...values.map((value, index) =>
        costly.includes(index) ? call(value.type, `struct_extract(#0, 'v${index}')`, all) : value,
      ),
    ),
  );
}
