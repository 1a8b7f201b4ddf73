// Reading bank files with no saved reading. Run `npx node tests/bench/bank-reader.ts`.
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';

const DAY_MS = 86_400_000;
const money = (cents) => (cents / 100).toFixed(2).replace('.', ',');

function statement(rows, month, encoding) {
  const lines = [['Buchungstag', 'Valuta', 'Empfänger', 'Verwendungszweck', 'Betrag', 'Saldo', 'Währung']];
  let balance = 500_000;
  for (let row = 0; row < rows; row++) {
    const cents = row % 30 === 0 ? 130_000 : -1 - ((row * 7919 + month * 31) % 9000);
    const day = new Date(Date.UTC(2015, month) + Math.floor(row / (rows > 1000 ? 30 : 5)) * DAY_MS);
    const date = day.toISOString().slice(0, 10).split('-').reverse().join('.');
    balance += cents;
    lines.push([
      date,
      date,
      `Bäckerei ${row % 40}`,
      `Kartenzahlung ${month}-${row}`,
      money(cents),
      money(balance),
      'EUR',
    ]);
  }
  return Buffer.from(lines.map((cells) => `"${cells.join('";"')}"`).join('\r\n'), encoding);
}

for (const encoding of ['utf8', 'latin1']) {
  for (const [count, rows] of [
    [120, 150],
    [1, 100_000],
  ]) {
    const files = Array.from({ length: count }, (_, month) => statement(rows, month, encoding));
    const start = process.cpuUsage();
    let total = 0;
    for (const bytes of files) total += (await readStatement(bytes, 'export.csv')).transactions.length;
    console.log(
      `${encoding}: ${count} × ${rows} rows gave ${total} in ${Math.round(process.cpuUsage(start).user / 1000)} ms of CPU`,
    );
  }
}
