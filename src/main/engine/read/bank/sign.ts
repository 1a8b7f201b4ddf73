import type { Sign } from '../../../../shared/bank-reading.ts';
import { scanAmount } from '../text/amounts.ts';
import { fold } from '../text/fold.ts';
import { type Chain, holds } from './balances.ts';
import { type Decision, fromSiblings } from './clues.ts';
import { quoteColumn, withRole } from './columns.ts';
import { isDoubtfulPair, wordDirection } from './directions.ts';
import { type Entry, type RowReader, wordsOf } from './entries.ts';
import { cellAt } from './grid.ts';
import { count } from './tally.ts';
import { phrases } from './vocabulary.ts';

const WORD_SAMPLE = 120;

/** What the rows say about the sign, with amounts as they are written. */
interface Signs {
  positive: number;
  negative: number;
  /** Rows whose words fit each convention: a positive salary fits `out-negative`. */
  fits: Record<Sign, { moneyIn: number; moneyOut: number }>;
  /** A row such as `Payment, thank you` that stands against the majority. */
  paysCard: boolean;
  /** Whether a running balance moves with the amounts or against them. */
  balance: 'with' | 'against' | undefined;
}

const SAYS: Record<Sign, string> = {
  'out-negative': 'Money out is negative',
  'out-positive': 'Money out is positive',
};

function decided(value: Sign, basis: 'proof' | 'habit', reason: string): Decision<Sign> {
  return { value, basis, reason: `${SAYS[value]}: ${reason}.` };
}

/** `chains` are the balances of the file's accounts, chained with the amounts as written. */
export function decideSign(entries: readonly Entry[], reader: RowReader, chains: Chain[]): Decision<Sign> {
  const { clues } = reader;
  if (clues.choices.sign) return { value: clues.choices.sign, basis: 'proof' };
  const rows = entries.filter(({ fate, amount }) => fate === 'transaction' && amount !== 0n);
  if (rows.length === 0 || statesDirection(reader)) return { value: 'out-negative', basis: 'habit' };
  const signs = countSigns(rows, reader, chains);
  const own = fromRows(signs, reader, rows);
  if (own?.basis === 'proof') return own;
  const settled = fromSiblings(clues, 'sign');
  if (settled) return decided(settled, 'habit', 'other files of this layout have it so');
  if (clues.known?.sign) return decided(clues.known.sign, 'habit', `${clues.known.bank} writes it so`);
  return own ?? { value: 'out-negative', basis: 'open', rivals: ['out-negative', 'out-positive'] };
}

/** Named debit and credit columns, and flags, leave nothing to decide. */
function statesDirection({ roles, clues, amounts }: RowReader): boolean {
  const column = (number: number | null | undefined) => clues.columns[(number ?? 0) - 1];
  if (roles.direction)
    return roles.direction === roles.balance || !isDoubtfulPair(column(roles.direction)?.values ?? []);
  if (roles.amount) return amounts.flagged;
  return (
    Boolean(clues.choices.columns?.debit ?? clues.choices.columns?.credit) ||
    [roles.debit, roles.credit].some((side) => column(side)?.role)
  );
}

function countSigns(rows: Entry[], reader: RowReader, chains: Chain[]): Signs {
  const positive = count(rows, ({ amount }) => amount > 0n);
  const negative = rows.length - positive;
  const fits = { 'out-negative': { moneyIn: 0, moneyOut: 0 }, 'out-positive': { moneyIn: 0, moneyOut: 0 } };
  const kinds = withRole(reader.clues.columns, 'type');
  let paysCard = false;
  for (const { row, amount } of rows.slice(0, WORD_SAMPLE)) {
    const text = [...wordsOf(row, reader), ...kinds.map(({ number }) => cellAt(row, number))].join(' ');
    const inMinority = amount > 0n ? positive <= negative : negative <= positive;
    const payment = inMinority && phrases('card_payment').findIn(fold(text));
    // On the account that pays a card, the same words stand on money out.
    if (payment && (amount > 0n || negative < positive)) paysCard = true;
    const direction = payment ? null : wordDirection(text);
    if (direction)
      fits[direction > 0 === amount > 0n ? 'out-negative' : 'out-positive'][
        direction > 0 ? 'moneyIn' : 'moneyOut'
      ]++;
  }
  const proven = chains.find(holds);
  return { positive, negative, fits, paysCard, balance: proven && (proven.sense > 0n ? 'with' : 'against') };
}

function cardSign({ clues }: RowReader): string | undefined {
  const [column] = withRole(clues.columns, 'card');
  if (column) return `it has the column ${quoteColumn(clues.columns, column.number)}`;
  const texts = [clues.fileName, ...clues.titles.flatMap((row) => row.cells)];
  return texts.some((text) => phrases('card_title').findIn(fold(text)))
    ? 'its name or title says so'
    : undefined;
}

function fromRows(signs: Signs, reader: RowReader, rows: Entry[]): Decision<Sign> | undefined {
  const { positive, negative, fits, paysCard, balance } = signs;
  const votes = (sign: Sign) => fits[sign].moneyIn + fits[sign].moneyOut;
  const [usual, flipped] = [votes('out-negative'), votes('out-positive')];
  const card =
    cardSign(reader) ?? (balance === 'against' ? 'its balance moves against the amounts' : undefined);
  const lopsided = rows.length >= 3 && Math.max(positive, negative) >= 2 * Math.min(positive, negative);

  if (negative > positive) {
    if (card && flipped > usual && !lopsided) return undefined;
    const firm = paysCard || usual > 2 * flipped || (lopsided && balance !== undefined);
    if (card && !firm && rows.length < 3) return undefined;
    return decided(
      'out-negative',
      firm ? 'proof' : 'habit',
      firm && usual > flipped ? 'the descriptions fit that' : 'most amounts are, as most rows are spending',
    );
  }
  if (paysCard && positive > negative && flipped >= usual)
    return decided('out-positive', 'proof', 'this is a card, and the payment to it is negative');
  if (usual > 2 * flipped && (!card || usual * 2 >= positive)) {
    // One `credit` or `interest` among many purchases does not make a card an account.
    if (balance === 'with' || negative > 0 || usual * 3 >= positive)
      return decided('out-negative', 'proof', 'the descriptions fit that');
  }
  const bothWays = fits['out-positive'].moneyIn > 0 && fits['out-positive'].moneyOut > 0;
  if (usual === 0 && bothWays && balance !== 'with')
    return decided('out-positive', 'proof', 'the descriptions fit that');
  if (card) {
    const spendsPositive = (lopsided && usual <= flipped) || (flipped > 0 && usual === 0);
    return spendsPositive
      ? decided('out-positive', 'habit', `this is a card (${card}), and most amounts are`)
      : undefined;
  }
  if (flipped > usual) return undefined;
  if (balance === 'with') return decided('out-negative', 'habit', 'the balance moves with the amounts');
  const plus = rows.some(({ row }) => scanAmount(cellAt(row, reader.roles.amount))?.sign === '+');
  const signed = plus || (negative > 0 && positive <= 2 * negative);
  return signed ? decided('out-negative', 'habit', 'nothing suggests a card') : undefined;
}
