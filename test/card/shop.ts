import fs from 'node:fs';
import path from 'node:path';
import type { ChangeSource } from '../../src/analysis/changes/model';
import { TestProject, type Files } from '../support/project';

const SHOP = `
  -- package.json --
  {
    "dependencies": {}
  }
  -- README.md --
  Use round for money.
  -- src/money.ts --
  export function round(amount: number): number {
    return Math.floor(amount);
  }

  export function format(amount: number): string {
    return '$' + amount;
  }
  -- src/index.ts --
  export { round as roundMoney } from './money';
  -- src/cart.ts --
  import { roundMoney } from './index';

  export function total(prices: number[]): number {
    const sum = prices.reduce((a, b) => a + b, 0);
    return roundMoney(sum);
  }

  export function count(prices: number[]): number {
    return prices.length;
  }
  -- src/tax.ts --
  import { round } from './money';

  export function roundTax(tax: number): number {
    return round(tax);
  }
  -- src/api.generated.ts --
  import { round } from './money';
  export const limit = () => round(1);
  -- src/game.ts --
  export function next(game) {
    return game.round();
  }
  -- jobs.yml --
  nightly: src/money:round
  -- test/cart.test.ts --
  import { total } from '../src/cart';
  it('adds', () => expect(total([1.5])).toBe(1));
  -- test/tax.test.ts --
  import * as money from '../src/money';
  import { roundTax } from '../src/tax';
  it('rounds', () => {
    vi.spyOn(money, 'round');
    roundTax(1);
  });
`;

export const FILE = 'BLAST_RADIUS.md';

export function filled(card: string): string {
  return card
    .replace('<!-- a link -->', 'https://example.com/issues/1')
    .replace('<!-- one sentence -->', 'Amounts round to the nearest cent, e.g. 1.5 gives 2.')
    .replace('<!-- what must stay as it is -->', 'The result stays a number.')
    .replace('<!-- yes or no -->', 'no')
    .replace('<!-- how to undo it -->', 'Revert the commit.');
}

/** A repository with a card for `round`. */
/** A card with one space around each cell, so that a test can name a part of a row. */
export const unpadded = (card: string) =>
  card.replace(/^\|.*/gm, (row) =>
    row
      .replace(/(?<=[^|\s]) +\|/g, ' |')
      .replace(/\| {2,}(?=\|)/g, '|  ')
      .replace(/-{3,}/g, '---'),
  );

export class Shop extends TestProject {
  constructor(files: Files = SHOP) {
    super(files, { git: true });
  }

  read(file = FILE): string {
    return fs.readFileSync(path.join(this.root, file), 'utf8');
  }

  get card() {
    return { file: FILE, text: fs.existsSync(path.join(this.root, FILE)) ? this.read() : undefined };
  }

  edit(file: string, from: string | RegExp, to: string): void {
    const before = file === FILE ? unpadded(this.read()) : this.read(file);
    const after = before.replace(from, to);
    if (before === after) throw new Error(`${file} has no ${from}`);
    this.write({ [file]: after });
  }

  async draft(...targets: string[]): Promise<string> {
    const { text } = await this.engine.ask('card', { targets, card: this.card });
    this.write({ [FILE]: text });
    return text;
  }

  /** Each finding as its rule and file. */
  async check(change?: ChangeSource): Promise<string[]> {
    const { findings } = await this.engine.ask('cardCheck', { card: this.card, change });
    return findings.map(({ rule, file, line }) => (file === FILE ? rule : `${rule} ${file}:${line}`));
  }
}

export async function shopWithCard(): Promise<Shop> {
  const shop = new Shop();
  shop.write({ [FILE]: filled(await shop.draft('src/money.ts#round')) });
  return shop;
}
