import assert from 'node:assert/strict';
import { checkEdges, checkUpdates } from '../support';

const PETS = `
      -- pets.php --
      <?php
      class Cat { function feed() {} }
      class Dog { function feed() {} }`;

describe('PHP: variables', () => {
  it('is unsure of a variable that a reference may have changed', () =>
    checkEdges(`${PETS}
      -- swap.php --
      <?php
      function swap($first, &$second) { $second = new Dog(); } // => Dog
      -- a.php --
      <?php
      function passed(Cat $kept, Cat $pet, Cat $named) {
        $pet->feed(); // => Cat.feed
        swap($kept, $pet); // => swap
        swap(second: $named, first: 1); // => swap
        $kept->feed(); // => Cat.feed
        $pet->feed(); // => ~Cat.feed, ?feed
        $named->feed(); // => ~Cat.feed, ?feed
      }
      function rounds(Cat $pet) {
        while (more()) {
          $pet->feed(); // => ~Cat.feed, ?feed
          swap(1, $pet); // => swap
        }
      }
      function aliased(Cat $pet, Dog $dog) {
        $same = &$pet;
        $same = $dog;
        $pet->feed(); // => ~Cat.feed, ?feed
      }
      function listed(Cat $cat, Dog $dog) {
        $pets = [$cat];
        array_push($pets, $dog);
        $pets[0]->feed(); // => Cat.feed, Dog.feed
        $cats = [$cat];
        foreach ($cats as &$each) $each = $dog;
        $cats[0]->feed(); // => ~Cat.feed, ?feed
      }
    `));

  it('counts what a later round of a loop, or the middle of a try block, assigns', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      function rounds(Cat $pet, Dog $dog, Cat $cat) {
        while (more()) {
          $pet->feed(); // => Cat.feed, Dog.feed
          $cat->feed(); // => Cat.feed
          $pet = $dog;
        }
      }
      function others(Cat $cat, Dog $dog) {
        [$pets, $pet, $last] = [[$cat], $cat, $cat];
        while (more()) {
          $pets[0]->feed(); // => Cat.feed, Dog.feed
          $pet->feed(); // => Cat.feed, Dog.feed
          $last->feed(); // => Cat.feed, Dog.feed
          $pets[] = $last = $dog;
          foreach ([$dog] as $pet) {}
        }
      }
      function attempt(Cat $cat, Dog $dog) {
        try { $pet = $cat; risk(); $pet = $dog; } finally {
          $pet->feed(); // => Cat.feed, Dog.feed
        }
      }
      function rescue(Cat $pet, Dog $dog) {
        try { $pet = $dog; return risk(); } catch (Exception) {
          $pet->feed(); // => Cat.feed, Dog.feed
        }
      }
    `));
});

describe('PHP: classes', () => {
  const HOME = `${PETS}
      -- home.php --
      <?php
      class Home {
        public $open; public $mocked; protected $shared; private $own;
        function __construct(Cat $cat) { $this->open = $this->mocked = $this->shared = $this->own = $cat; }
        function run() {
          $this->open->feed(); // => ~Cat.feed, ?feed
          $this->shared->feed(); // => ~Cat.feed, ?feed
          $this->mocked->feed(); // => Cat.feed
          $this->own->feed(); // => Cat.feed
        }
      }
      -- kennel.php --
      <?php
      class Kennel extends Home { function take(Dog $dog) { $this->shared = $dog; } }
      -- move.php --
      <?php
      function move($home, $other, Dog $dog) { $home->open = $dog; $other->own = $dog; }
      -- tests/HomeTest.php --
      <?php
      function fake($home, Dog $dog) { $home->mocked = $dog; }
  `;

  it('is unsure of a property without a type that other code assigns', () => checkEdges(HOME));

  it('follows such an assignment, and a parameter by reference, as they come and go', () =>
    checkUpdates(
      `${HOME}
      -- b.php --
      <?php function run(Cat $pet) { move($pet); $pet->feed(); }`,
      [
        { 'move.php': '<?php function move(&$pet) {}' },
        { 'kennel.php': '<?php class Kennel { function take(Dog $dog) { $this->shared = $dog; } }' },
        { 'move.php': '<?php function move($home) { $home->mocked = 1; }' },
      ],
    ));

  it('lets `new static` run the constructors of subclasses', () =>
    checkEdges(`
      -- a.php --
      <?php
      class Base {
        function __construct() {}
        static function make() {
          return new static(); // => ~Base, ~Base.__construct, ~Leaf, ~Leaf.__construct
        }
      }
      -- b.php --
      <?php
      class Middle extends Base { function own() {} }
      class Leaf extends Middle { function __construct() {} function own() {} }
      Middle::make()->own(); // => Base.make, Middle.own
    `));

  it('links again when a subclass or a function that a string names comes or goes', () =>
    checkUpdates(
      `
      -- a.php --
      <?php class Base { static function make() { add_action('init', 'shop_start'); return new static(); } }
      -- b.php --
      <?php class Middle extends Base {}
    `,
      [
        { 'c.php': '<?php class Leaf extends Middle {} function shop_start() {}' },
        { 'c.php': '<?php class Leaf extends Middle { function __construct() {} }' },
        { 'b.php': '<?php class Middle {}' },
      ],
    ));

  it('orders traits before the parent, and follows insteadof and as', () =>
    checkEdges(`
      -- a.php --
      <?php
      trait Horn { function signal(): static {} }
      trait Lamp { function signal() {} }
      class Vessel { function __construct() {} function signal() {} }
      class Ferry extends Vessel {
        use Library\\Queued, Lamp, Horn { Horn::signal insteadof Lamp; Lamp::signal as protected glow; }
        function dock() {}
        function run() {
          $this->signal()->dock(); // => Horn.signal, Ferry.dock
          $this->glow(); // => Lamp.signal
          parent::signal(); // => Vessel.signal
          new Ferry(); // => Ferry, Vessel.__construct
        }
      }
    `));

  it("finds what a trait's code needs in the classes that use it", () =>
    checkEdges(`
      -- a.php --
      <?php
      trait Saves {
        function save() {
          parent::save(); // => Model.save
          $this->key(); // => Model.key
          $this->table(); // => ~User.table, ~Post.table, ?table
        }
      }
      class Model { function save() {} function key() {} }
      class User extends Model { use Saves; function table() {} }
      class Post extends Model { use Saves; function table() {} }
    `));

  it('binds static late, and self early', () =>
    checkEdges(`
      -- a.php --
      <?php
      class Product {
        static function make() { return new static(); } // => Product
        static function plain(): self {}
        function price() {}
      }
      class Ticket extends Product { function price() {} } // => overrides Product.price
      Ticket::make()->price(); // => Product.make, Ticket.price
      Ticket::plain()->price(); // => Product.plain, Product.price
    `));

  it('keeps a property apart from the method of its name', () =>
    checkEdges(`
      -- a.php --
      <?php
      class Base { protected $query; function rows() {} }
      class Report extends Base {
        function query() { return $this->query; } // => no overrides, references Base.query
        protected $rows; // => no overrides
      }
    `));

  it('types properties by promotion, by assignment and by their base', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      class Home { /** @var Dog */ protected $guard; }
      class Flat extends Home {
        private $dog;
        private array $cats = [];
        protected $guard;
        function __construct(private readonly Cat $cat, Dog $dog) { $this->dog = $dog; }
        function add(Cat $cat) { $this->cats[] = $cat; }
        function run() {
          $this->cat?->feed(); // => Cat.feed
          $this->dog->feed(); // => Dog.feed
          $this->guard->feed(); // => Dog.feed
          foreach ($this->cats as $cat) $cat->feed(); // => ~Cat.feed, ?feed
        }
      }
    `));

  it("knows an enum's cases and methods", () =>
    checkEdges(`
      -- a.php --
      <?php
      enum Level: int { case Low = 1; function label() {} }
      Level::Low->label(); // => Level.label
      Level::from(1)->label(); // => Level.label
      foreach (Level::cases() as $level) $level->label(); // => Level.label
    `));

  it('leaves what a magic method answers as a gap, unless a mixin has it', async () => {
    const { graph } = await checkEdges(`${PETS}
      -- a.php --
      <?php
      class Query { /** @return $this */ function where() {} function first() {} function count() {} }
      /**
       * @method static Cat pick(int $id = 0)
       * @property-read Dog $dog
       * @mixin Query
       */
      class Relation { function __call($name, $args) {} function first() {} }
      function run(Relation $r, string $name) {
        Relation::pick()->feed(); // => ?pick, Cat.feed
        $r->dog->feed(); // => Dog.feed
        $r->where()->first(); // => Query.where, Relation.first
        Relation::where()->first(); // => Query.where, Query.first
        $r->other(); // => ?other
        $r->{'get' . $name}();
        new $name();
      }
    `);
    assert.deepEqual(
      graph.file('a.php').blindSpots.map(({ kind, prefix, within }) => [kind, prefix, within]),
      [
        ['reflection', 'get', ['a.php#Relation']],
        ['dynamicImport', undefined, undefined],
      ],
    );
  });
});

describe('PHP: types', () => {
  it('follows variables through assignments, tests and closures', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      function run($pet, Cat|Dog|string $either) {
        $pet->feed(); // => ?feed
        $pet = new Cat(); // => Cat
        $pet->feed(); // => Cat.feed
        $a = fn() => $pet->feed(); // => Cat.feed
        $b = function () use ($pet) { $pet->feed(); }; // => Cat.feed
        $c = function () { $pet->feed(); }; // => ?feed
        $either->feed(); // => Cat.feed, Dog.feed
        match (true) { $either instanceof Cat => $either->feed(), default => 0 }; // => Cat.feed
        if (!$either instanceof Dog) return;
        $either->feed(); // => Dog.feed
        [, $second] = [$pet, $either];
        $second->feed(); // => Dog.feed
        try {} catch (Cat $e) { echo "{$e->feed()}"; } // => Cat.feed
      }
    `));

  it('reads the types of doc comments', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      /** @phpstan-type Pets list<Dog> */
      class Home {
        /**
         * @param array<string, Cat[]> $rooms The rooms.
         * @param array{0: Cat, 1?: Cat} $pair
         * @param callable(Dog): Cat $swap
         * @param Pets $pets
         * @param Missing $cat
         */
        function run(array $rooms, $pair, $swap, $pets, Cat $cat, $any) {
          $rooms['a'][0]->feed(); // => Cat.feed
          $pair[0]->feed(); // => Cat.feed
          $swap($any)->feed(); // => Cat.feed
          array_map(fn($pet) => $pet->feed(), $pets); // => Dog.feed
          $cat->feed(); // => Cat.feed
          /** @var Dog $dog */
          $dog = $any->dog;
          $dog->feed(); // => Dog.feed
          /** @var Cat $each */
          foreach ($any as $each) $each->feed(); // => Cat.feed
        }
      }
    `));

  it('fills in templates, and inherits doc comments', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      /**
       * @template T of object
       * @implements IteratorAggregate<int, T>
       */
      abstract class Store implements IteratorAggregate {
        /** @return T|null */
        abstract function find();
        /** @param T $pet */
        abstract function keep($pet);
        function getIterator(): Traversable {}
      }
      /** @extends Store<Cat> */
      class Cats extends Store {
        function find(): mixed {}
        function keep($pet) { $pet->feed(); } // => Cat.feed
      }
      /**
       * @template T
       * @param class-string<T> $class
       * @return ($class is null ? null : T)
       */
      function make(string $class) { return new $class(); }
      /** @param Library\\Collection<int, Dog> $dogs */
      function run(Cats $cats, $dogs) {
        $cats->find()->feed(); // => Cats.find, Cat.feed
        foreach ($cats as $cat) $cat->feed(); // => Cat.feed
        make(Dog::class)->feed(); // => make, Dog.feed
        $dogs->first()->feed(); // => ~Dog.feed, ?feed
      }
    `));
});
