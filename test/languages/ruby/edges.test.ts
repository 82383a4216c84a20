import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('Ruby constants', () => {
  it('are found in the classes around a use, then in the ancestors, then at the top level', () =>
    checkEdges(`
      -- top.rb --
      LIMIT = 1
      RATE = 1
      SIZE = 1
      class Base
        RATE = 2
        SIZE = 2
      end
      -- shop.rb --
      module Shop
        SIZE = 3
      end
      -- cart.rb --
      module Shop
        class Cart < Base # => extends Base
          def a = SIZE # => references Shop.SIZE
          def b = RATE # => references Base.RATE
          def c = LIMIT # => references LIMIT
          def d = ::SIZE # => references SIZE
          def e = Cart::RATE # => references Base.RATE
        end
      end
      class Shop::Till
        def a = SIZE # => references SIZE
      end
    `));

  it('need no declaration of a module that a folder stands for', () =>
    checkEdges(`
      -- admin/report.rb --
      class Admin::Report
        def self.run = 1
      end
      -- task.rb --
      module Jobs
        Alias = Admin::Report
        class Admin::Nightly
          def self.run = Alias.run # => Admin.Report.run
        end
      end
      Admin::Nightly.run # => Jobs.Admin.Nightly.run
    `));

  it('mean the class of their own application, and never a stand-in of a test', () =>
    checkEdges(`
      -- one/Gemfile --
      -- two/Gemfile --
      -- one/user.rb --
      class User
        def self.load = 1
      end
      -- two/user.rb --
      class User
        def self.load = 2
      end
      -- two/spec/user_spec.rb --
      class User
        def self.load = 3
      end
      -- two/main.rb --
      User.load # => two/user.rb#User.load
    `));

  it('leave a library class that is reopened an outside one, and add to a core class', () =>
    checkEdges(`
      -- patches.rb --
      class Time
        def rounded = beginning_of_day
      end
      class String
        def shout = upcase
      end
      -- main.rb --
      Time.zone
      'a'.strip.shout # => String.shout
    `));

  it('are loaded by require from the load path', () =>
    checkEdges(`
      -- lib/shop/cart.rb --
      -- lib/shop/json.rb --
      -- lib/shop.rb --
      require 'shop/cart' # => imports lib/shop/cart.rb
      require_relative 'shop/cart' # => imports lib/shop/cart.rb
      require 'json' # => no imports
    `));
});

describe('Ruby methods', () => {
  it('are searched in prepended modules, the class, included modules and the superclass', () =>
    checkEdges(`
      -- a.rb --
      module Logged
        def save = super # => ~Order.save, ?save, overrides Order.save
      end
      module Shared
        def total = 0
      end
      module Taxed
        include Shared
        def total = super # => Shared.total
      end
      class Record
        include Shared
        def save = 1
        def total = 1
      end
      class Order < Record
        prepend Logged
        include Taxed
        def save = super # => Record.save
        def pay
          save # => Logged.save
          total # => Taxed.total
        end
      end
    `));

  it('keep the class apart from its instances', async () => {
    const project = `
      -- a.rb --
      module Finders
        def find = table # => ~Cart.table, ?table
        def size = 0
      end
      class Cart
        extend Finders
        def self.load = new.load # => Cart, Cart.initialize, Cart.load
        def initialize = @items = []
        def load = self.class.load # => Cart.load~class
        class << self
          def table = find # => Finders.find
          def size = 1 # => overrides Finders.size
        end
      end
      module Money
        module_function
        def round = 1
        def total = round # => Money.round
      end
      Money.total # => Money.total
    `;
    await checkEdges(project);
    assert.ok((await symbolsOf(project, 'a.rb')).includes('field Cart.@items'));
  });

  it('come to a class from a concern, or from a hook that extends it', () =>
    checkEdges(`
      -- concerns.rb --
      module Tokens
        extend ActiveSupport::Concern
        included do
          def self.token_length = 8
        end
        class_methods do
          def by_token = 1
        end
      end
      module Slugs
        def self.included(base)
          base.extend(Finders)
        end
        module Finders
          def by_slug = 1
        end
      end
      -- story.rb --
      class Story
        include Tokens, Slugs
      end
      Story.by_token # => Tokens.ClassMethods.by_token
      Story.token_length # => Tokens.token_length
      Story.by_slug # => Slugs.Finders.by_slug
    `));

  it('are made by accessors, aliases, delegation, structs and define_method', () =>
    checkEdges(`
      -- a.rb --
      Point = Struct.new(:x) do
        def far? = x > 1 # => Point.x
      end
      class Owner
        def name = 'a'
      end
      class Shop
        extend Forwardable
        attr_reader :owner
        attr_writer :sign
        def_delegator :@owner, :name, :title # => Owner.name
        delegate :name, to: :owner, prefix: true # => Shop.owner, Owner.name
        def initialize = @owner = Owner.new # => Owner
        define_method(:open?) { owner } # => Shop.owner
        alias trading? open? # => Shop.open?
      end
      shop = Shop.new # => Shop, Shop.initialize
      shop.owner.name # => Shop.owner, Owner.name
      shop.sign = nil # => Shop.sign=
      shop.title # => Shop.title
      shop.owner_name # => Shop.owner_name
      shop.trading? # => Shop.trading?
      Point.new(1).far? # => Point, Point.far?
    `));

  it('are bound in blocks, by what a collection holds or a method yields', () =>
    checkEdges(`
      -- a.rb --
      class Item
        def price = 1
      end
      class Cart
        def items = [Item.new] # => Item
        def each_item = yield(Item.new) # => Item
        def total
          all = items # => Cart.items
          all.map(&:price) # => Item.price
          all.select { |item| item.price }.first.price # => Item.price
          all.each.with_index { |item, _| item.price } # => Item.price
          all.sum { _1.price } # => Item.price
          { a: all[0] }.each { |_, item| item.price } # => Item.price
          each_item { |item| item.price } # => Cart.each_item, Item.price
          <<~TEXT
            #{all.last.price} # => Item.price
          TEXT
        end
      end
    `));

  it('are bound after a test of the class, and on a rescued error', () =>
    checkEdges(`
      -- a.rb --
      class Refused < StandardError
        def code = 1
      end
      def check(value)
        return unless value.is_a?(Refused)
        value.code # => Refused.code
        raise Refused, 'no' # => Refused
      rescue Refused => error
        error.code # => Refused.code
      end
    `));

  it('are reached through the values that callers pass', async () => {
    const { graph } = await snapshotOf(`
      -- shelf.rb --
      class Shelf
        def save = 1
      end
      class Draft
        def save = 2
      end
      module Stores
        def store = place.save
      end
      -- clerk.rb --
      class Clerk
        include Stores
        attr_reader :place
        def initialize(place:) = @place = place
      end
      -- main.rb --
      class Clerk
        def again = @place.save
      end
      Clerk.new(place: Shelf.new).store
    `);
    const callers = (id: string) =>
      graph
        .node(id)!
        .incoming.map(({ from }) => from.symbol.id)
        .sort();
    assert.deepEqual(callers('shelf.rb#Shelf.save'), ['main.rb#Clerk.again', 'shelf.rb#Stores.store']);
    assert.deepEqual(callers('shelf.rb#Draft.save'), []);
  });
});

describe('Ruby reflection', () => {
  it('gives an edge where the name is written, and a blind spot where it is computed', async () => {
    const { graph } = await checkEdges(`
      -- a.rb --
      class Ghost
        def method_missing(name) = name
      end
      class Door
        def open = 1
        def on_knock = 1
        def run(event)
          send(:open) # => Door.open
          method(:open) # => references Door.open
          send("on_#{event}")
          event.constantize # => ?constantize
          Ghost.new.boo # => Ghost, ~Ghost.method_missing, ?boo
        end
      end
    `);
    const spots = graph.file('a.rb')!.blindSpots.map(({ kind, prefix, within }) => [kind, prefix, within]);
    assert.deepEqual(spots, [
      ['reflection', 'on_', ['a.rb#Door']],
      ['dynamicImport', undefined, undefined],
    ]);
  });

  it('takes a symbol that is given to a macro for a use of that method', () =>
    checkEdges(`
      -- a.rb --
      class Order < Outside
        state :check, guard: -> { dirty? }, only: :show # => references Order.check, Order.dirty?
        def check = 1
        def dirty? = 1
        def show = 1
      end
    `));
});

describe('Ruby tests', () => {
  const project = `
    -- lib/cart.rb --
    class Cart
      def self.empty = 1
      def total = 1
    end
    -- spec/support/shared.rb --
    module Helpers
      def sign_in = 1
    end
    RSpec.configure { |config| config.include Helpers }
    RSpec.shared_context 'paid' do
      let(:paid) { Cart.new } # => lib/cart.rb#Cart
    end
    -- spec/cart_spec.rb --
    RSpec.describe Cart do
      let(:cart) { described_class.new } # => lib/cart.rb#Cart
      before { sign_in } # => Helpers.sign_in
      context 'when paid' do
        include_context 'paid'
        it 'has a total' do
          expect(cart.total).to eq(1) # => Cart.cart, Cart.total
          paid.total # => paid.paid, Cart.total
          subject.total # => Cart.total
          described_class.empty # => Cart.empty
        end
      end
    end
    -- test/cart_test.rb --
    class CartTest < Minitest::Test
      def setup = @cart = Cart.new # => lib/cart.rb#Cart
      def test_total = @cart.total # => Cart.total
      test('is empty') { @cart.total } # => Cart.total
    end
  `;

  it('have the methods of their groups, shared contexts and helpers', () => checkEdges(project));

  it('are symbols', async () => {
    assert.deepEqual(await symbolsOf(project, 'spec/cart_spec.rb'), [
      'suite Cart',
      'method Cart.cart',
      'method Cart.before',
      'suite Cart.when paid',
      'test Cart.when paid.has a total',
    ]);
    assert.deepEqual(
      (await symbolsOf(project, 'test/cart_test.rb')).filter((each) => each.startsWith('test')),
      ['test CartTest.test_total', 'test CartTest.is empty'],
    );
  });
});

describe('an update of Ruby', () => {
  it('equals a cold index as classes are reopened, mixed into and shadowed', () =>
    checkUpdates(
      {
        'base.rb': 'class Base\n  def total = 1\nend\nmodule Taxed\n  def total = super\nend\n',
        'cart.rb': 'module Shop\n  class Cart < Base\n    def pay = total + rate\n  end\nend\n',
        'main.rb': 'Shop::Cart.new.pay\nShop::Cart.new.total\nShop::Cart.each { |each| each.total }\n',
      },
      [
        { 'more.rb': 'class Shop::Cart\n  def rate = 2\nend\n' },
        { 'more.rb': 'class Shop::Cart\n  include Taxed\nend\n' },
        { 'more.rb': 'class Shop::Cart\n  prepend Taxed\n  def total = 3\nend\n' },
        { 'more.rb': 'module Shop\n  class Base\n    def self.each = yield(new)\n    def total = 2\n  end\nend\n' },
        { 'more.rb': 'module Shop\n  class Base\n    def self.each = yield(1)\n    def total = 2\n  end\nend\n' },
        { 'more.rb': 'def rate = 4\n' },
      ],
    ));
});

describe('Ruby: locals', () => {
  it('counts what a later round of a loop or a block, or the middle of a rescued body, assigns', () =>
    checkEdges(`
      -- pets.rb --
      class Cat; def feed; end; end
      class Dog; def feed; end; end
      def rounds
        pet = Cat.new # => Cat
        pet.feed # => Cat.feed
        while rand > 0.5
          pet.feed # => Cat.feed, Dog.feed
          pet = Dog.new # => Dog
          pet.feed # => Dog.feed
        end
      end
      def blocks
        pet = Cat.new # => Cat
        3.times do
          pet.feed # => Cat.feed, Dog.feed
          pet, count = Dog.new, 1 # => Dog
        end
      end
      def attempt
        pet = Cat.new # => Cat
        begin
          pet = Dog.new # => Dog
          pet = Cat.new # => Cat
        rescue
          pet.feed # => Cat.feed, Dog.feed
        end
      end
    `));
});
