import assert from 'node:assert/strict';
import { parseFiles, TestProject } from '../../support/project';
import { checkRandomEdits } from '../../documents/random-edits';

const FILES = `
  -- Gemfile --
  gem 'rspec'
  -- lib/shop/cart.rb --
  module Shop
    class Cart
      def add(item, count: 1)
        log(<<~TEXT)
          added
        TEXT
      end

      def clear; end

      def log(text) = puts('cart', text)
    end
  end
  -- lib/shop/coupon.rb --
  module Shop
    class Coupon; end
  end
  -- lib/shop/till.rb --
  module Shop
    class Till
      def run
        cart = Cart.new
        cart.add(1, count: 2) { 3 }
        cart.clear
        Coupon.new
      end
    end
  end
  -- app/models/order.rb --
  class Order < ActiveRecord::Base
    def late? = true
    def title = super.strip
    def to_s = 'order'
  end
  -- app/models/report.rb --
  class Report
    def lines
      order = Order.new
      [order.late?, order.title, order.to_s]
    end
  end
  -- spec/till_spec.rb --
  RSpec.describe Shop::Till do
    it('runs') { subject.run }
  end
  -- spec/other_spec.rb --
  RSpec.describe 'other' do
    it('adds') { expect(1 + 1).to eq 2 }
  end
`;

describe('a change to Ruby', () => {
  const files = parseFiles(FILES) as Record<string, string>;
  let project: TestProject;
  before(() => (project = new TestProject(files, { git: true })));
  afterEach(() => project.git('reset', '-q', '--hard'));

  const review = (before: string, after: string, path = 'lib/shop/cart.rb') => {
    project.write({ [path]: files[path].replace(before, after) });
    return project.engine.ask('diff', { change: { kind: 'workTree' } });
  };
  const brokenBy = async (...edit: Parameters<typeof review>) => [
    ...new Set((await review(...edit)).broken.map(({ file, line }) => `${file}:${line}`)),
  ];

  it('breaks the calls of a method that is removed', async () => {
    assert.deepEqual(await brokenBy('def clear', 'def empty'), ['lib/shop/till.rb:6']);
  });

  it('breaks them in a class with a core module that lacks the method', async () => {
    assert.deepEqual(await brokenBy('def clear; end', 'include Comparable'), ['lib/shop/till.rb:6']);
  });

  it('breaks none where `method_missing` takes them', async () => {
    assert.deepEqual(await brokenBy('def clear', 'def method_missing(*)'), []);
  });

  it('cannot check the calls of a removed method that only an outside base could answer', async () => {
    const { broken, unchecked } = await review('def late? = true', '', 'app/models/order.rb');
    assert.deepEqual(broken, []);
    assert.deepEqual(
      unchecked.map(({ file, line }) => `${file}:${line}`),
      ['app/models/report.rb:4'],
    );
    assert.match(unchecked[0].reason, /`Order.late\?` is called here and was removed/);
  });

  it('passes the removal of a method that replaced an inherited one', async () => {
    for (const method of ['def title = super.strip', "def to_s = 'order'"]) {
      const { broken, unchecked } = await review(method, '', 'app/models/order.rb');
      assert.deepEqual([...broken, ...unchecked], []);
    }
  });

  it('breaks the calls that no longer fit, whatever block they pass', async () => {
    assert.deepEqual(await brokenBy('count: 1', 'amount: 1'), ['lib/shop/till.rb:5']);
    assert.deepEqual(await brokenBy('item, count: 1', 'item, price, count: 1'), ['lib/shop/till.rb:5']);
    assert.deepEqual(await brokenBy('count: 1', 'options = {}'), []);
    assert.deepEqual(await brokenBy('count: 1', '**options'), []);
  });

  it('breaks the uses of a class that is removed from a module', async () => {
    assert.deepEqual(await brokenBy('Coupon', 'Voucher', 'lib/shop/coupon.rb'), ['lib/shop/till.rb:7']);
  });

  it('is one to the method whose heredoc is edited, and selects its tests', async () => {
    const { changes, testFiles } = await review('added', 'put in');
    assert.deepEqual(
      changes.map(({ id }) => id),
      ['lib/shop/cart.rb#Shop.Cart.add'],
    );
    assert.deepEqual(testFiles, ['spec/till_spec.rb']);
  });

  it('is none if only a comment differs', async () => {
    assert.deepEqual((await review('def clear; end', 'def clear; end # all')).changes, []);
  });

  it('gives the same index as a cold one', () => checkRandomEdits(FILES));
});
