import assert from 'node:assert/strict';
import { snapshotOf, TestProject } from '../support/project';
import { checkEdges, checkUpdates } from './support';

describe('Python: a narrowing that other code may undo', () => {
  const PETS = `
      -- pets.py --
      class Cat:
          def feed(self): pass
      class Dog:
          def feed(self): pass
      def log(): pass`;

  it('widens a field after a call, if another function assigns to it', () =>
    checkEdges(`${PETS}
      -- home.py --
      from pets import Cat, Dog, log
      class Home:
          def __init__(self, pet: Cat | Dog):
              self.pet: Cat | Dog = pet
              self.kept: Cat | Dog = pet
          def swap(self):
              self.pet = self.guest = Cat() # => Cat
          def tested(self):
              if isinstance(self.pet, Dog) and isinstance(self.kept, Dog):
                  self.pet.feed() # => Dog.feed
                  self.swap() # => Home.swap
                  self.pet.feed() # => Dog.feed, Cat.feed
                  self.kept.feed() # => Dog.feed
          def assigned(self):
              self.guest = Dog() # => Dog
              self.swap() # => Home.swap
              self.guest.feed() # => Dog.feed, Cat.feed
          def rounds(self):
              assert isinstance(self.pet, Dog)
              while True:
                  self.pet.feed() # => Dog.feed, Cat.feed
                  self.swap() # => Home.swap
          async def waits(self, task):
              assert isinstance(self.pet, Dog)
              await task
              self.pet.feed() # => Dog.feed, Cat.feed
      def chained(home: Home):
          if isinstance(home.pet, Dog):
              log() # => log
              home.pet.feed() # => Dog.feed, Cat.feed
    `));

  const HOME = `${PETS}
      -- home.py --
      from pets import Dog, log
      class Home:
          def run(self):
              self.open = self.shared = self.own = self.mocked = Dog() # => Dog
              log() # => log
              self.open.feed() # => ~Dog.feed, ?feed
              self.shared.feed() # => ~Dog.feed, ?feed
              self.mocked.feed() # => Dog.feed
      class Shed:
          def run(self):
              self.shared = Dog() # => Dog
              log() # => log
              self.shared.feed() # => Dog.feed
      -- flat.py --
      from home import Home
      class Flat(Home):
          def take(self, pet): self.shared = pet
      -- move.py --
      def move(home, pet): home.open = pet
      -- tests/test_home.py --
      def fake(home, pet): home.mocked = pet
  `;

  it('gives a gap where a field without a type is assigned outside its class', () => checkEdges(HOME));

  it('follows such assignments as they come and go', () =>
    checkUpdates(HOME, [
      { 'move.py': 'def move(home, pet): home.mocked = pet' },
      { 'flat.py': 'from home import Shed\nclass Flat(Shed):\n    def take(self, pet): self.shared = pet' },
      { 'flat.py': '' },
    ]));

  it("keeps a framework's edges for each class that a widened field may hold", async () => {
    const { graph } = await checkEdges(`
      -- requirements.txt --
      django
      -- desk.py --
      from django.db import models
      from django.db.models.signals import post_save
      class Loan(models.Model):
          days = models.IntegerField()
      class Hold(models.Model): pass
      def count(**options): pass
      post_save.connect(count, sender=Loan)
      class Desk:
          def swap(self): self.model = Hold
          def lend(self):
              self.model = Loan
              self.swap() # => Desk.swap
              self.model(days=1) # => Desk.model, references Loan.days
              self.model.objects.create() # => Loan, Hold
    `);
    const triggered = graph.node('desk.py#Desk.lend')!.outgoing.filter(({ kind }) => kind === 'triggers');
    assert.deepEqual(
      triggered.map(({ to }) => to.symbol.name),
      ['count'],
    );
  });

  it('widens a variable that `nonlocal` or `global` assigns', () =>
    checkEdges(`${PETS}
      -- a.py --
      from pets import Cat, Dog
      current = Dog() # => Dog
      def change():
          global current
          current = Cat() # => Cat
      def use():
          if isinstance(current, Dog):
              change() # => change
              current.feed() # => Dog.feed, Cat.feed
      def outer():
          def swap():
              nonlocal pet
              pet = Cat() # => Cat
          pet = None
          pet = Dog() # => Dog
          swap() # => outer.swap
          pet.feed() # => Dog.feed, Cat.feed
    `));
});

describe('Python: a name that a module constant gives', () => {
  const LOAD = 'from importlib import import_module\nNAME = "tax"\nPATH = NAME + ""\n';
  const isOpen = async (files: Record<string, string>) => {
    const { engine } = new TestProject({ 'tax.py': '', 'vat.py': 'def rate(): pass', ...files });
    return (await engine.ask('impact', { targets: ['rate'], depth: 2 })).gaps.length > 0;
  };

  for (const use of ['NAME', 'PATH']) {
    const loader = `${LOAD}def load(): return import_module(${use})\n`;

    it(`is no gap while ${use} has one value`, async () => assert.equal(await isOpen({ 'a.py': loader }), false));

    it(`is a gap if ${use} may have another`, async () => {
      const rebindings = [
        'def choose(name):\n    global NAME\n    NAME = name',
        'def choose(name):\n    global NAME\n    NAME += name',
        'NAME = input()',
        'for NAME in input(): load()',
        'from settings import NAME',
      ];
      for (const code of rebindings)
        assert.ok(await isOpen({ 'a.py': loader + code, 'settings.py': 'NAME = input()' }), code);
      assert.ok(await isOpen({ 'a.py': loader, 'b.py': 'import a\na.NAME = input()' }));
    });
  }

  it('is a gap in `getattr` too', async () => {
    const code = 'NAME = "one"\nclass A:\n    def two(self): pass\n    def one(self): return getattr(self, NAME)\n';
    const spotsIn = async (text: string) =>
      (await snapshotOf({ 'a.py': text })).graph.file('a.py')!.blindSpots.map(({ line, within }) => [line, within]);
    assert.deepEqual(await spotsIn(code), []);
    assert.deepEqual(await spotsIn(`${code}def choose(name):\n    global NAME\n    NAME = name`), [[4, ['a.py#A']]]);
  });
});

describe('TypeScript: a narrowing that other code may undo', () => {
  const PETS = `
      -- pets.ts --
      export class Cat { kind = 'cat' as const; feed() {} }
      export class Dog { kind = 'dog' as const; feed() {} bark() {} }
      export function log() {}`;

  it('widens a field after a call, if another function assigns to it', () =>
    checkEdges(`${PETS}
      -- home.ts --
      import { Cat, Dog, log } from './pets';
      export class Home {
        constructor(public pet: Cat | Dog, public open: Cat | Dog, public kept: Cat | Dog) { this.kept = pet; }
        swap(cat: Cat) { this.pet = cat; }
        tested(cat: Cat) {
          if (!(this.pet instanceof Dog && this.open instanceof Dog && this.kept instanceof Dog)) return;
          this.pet.feed(); // => Dog.feed
          this.swap(cat); // => Home.swap
          this.pet.feed(); // => Dog.feed, Cat.feed
          this.pet.bark(); // => Dog.bark
          this.open.feed(); // => Dog.feed, Cat.feed
          this.kept.feed(); // => Dog.feed
        }
        async assigned(dog: Dog, task: Promise<void>) {
          this.pet = dog;
          await task;
          this.pet.feed(); // => Dog.feed, Cat.feed
        }
        later() {
          if (this.pet instanceof Dog) return () => this.pet.feed(); // => Dog.feed, Cat.feed
        }
      }
      export class Street {
        constructor(public home: Home) {}
        rebuild(home: Home) { this.home = home; }
        visit() {
          if (!(this.home.kept instanceof Dog)) return;
          log(); // => log
          this.home.kept.feed(); // => Dog.feed, Cat.feed
        }
      }
      -- move.ts --
      import type { Cat } from './pets';
      import type { Home } from './home';
      export function move(home: Home, cat: Cat) { home.open = cat; }
    `));

  it('widens a variable that another function assigns', () =>
    checkEdges(`${PETS}
      -- a.ts --
      import { Cat, Dog } from './pets';
      export function run(pet: Cat | Dog, kept: Cat | Dog, cat: Cat) {
        if (!(pet instanceof Dog && kept instanceof Dog)) return;
        swap(); // => run.swap
        pet.feed(); // => Dog.feed, Cat.feed
        kept.feed(); // => Dog.feed
        function swap() { pet = cat; }
      }
    `));

  it("takes JavaScript's initializer for one value among others", () =>
    checkEdges(`${PETS}
      -- a.js --
      import { Cat, Dog } from './pets';
      export function run() {
        let pet = new Dog(); // => Dog
        pet = new Cat(); // => Cat
        pet.feed(); // => Cat.feed
      }
      export function replace() {
        let pet = { feed() {} };
        pet = new Cat(); // => Cat
        pet.feed(); // => Cat.feed
      }
      export class Home {
        pet = new Dog(); // => Dog
        swap() { this.pet = new Cat(); } // => Cat
        run() {
          this.pet = new Dog(); // => Dog
          this.swap(); // => Home.swap
          this.pet.feed(); // => Dog.feed, Cat.feed
        }
      }
    `));
});

describe('Ruby: a local that a block shares', () => {
  const PETS = `
      -- pets.rb --
      class Cat; def feed; end; end
      class Dog; def feed; end; end`;

  it('has the later values in a block that may be kept', () =>
    checkEdges(`${PETS}
      -- a.rb --
      def later(&block) = block
      def run
        pet = Dog.new # => Dog
        pet = Cat.new # => Cat
        kept = Dog.new # => Dog
        kept = Cat.new # => Cat
        -> { pet.feed } # => Cat.feed, Dog.feed
        proc { pet.feed } # => Cat.feed, Dog.feed
        later { pet.feed } # => later, Cat.feed, Dog.feed
        -> { kept.feed } # => Cat.feed
        [1].each { pet.feed } # => Cat.feed
        ->(pet) { pet.feed } # => ?feed
        pet.feed # => Cat.feed
        pet = Dog.new # => Dog
      end
      class Home
        pet = Cat.new # => Cat
        define_method(:run) { pet.feed } # => Cat.feed, Dog.feed
        pet = Dog.new # => Dog
      end
    `));

  it('has the values that such a block assigns', () =>
    checkEdges(`${PETS}
      -- a.rb --
      def run
        pet = nil
        swap = -> { pet = Dog.new } # => Dog
        pet = Cat.new # => Cat
        swap.call
        pet.feed # => Cat.feed, Dog.feed
      end
    `));
});

describe('PHP: what a reference may change', () => {
  const PETS = `
      -- pets.php --
      <?php
      class Cat { function feed() {} }
      class Dog { function feed() {} }
      function swap(&$pet) { $pet = new Dog(); } // => Dog
      function show($pet) {}`;

  const HOME = `${PETS}
      -- home.php --
      <?php
      class Home {
        private $passed, $bound, $listed, $entry, $walked, $returned, $shown;
        protected $shared;
        public $open;
        function __construct(Cat $cat) {
          $this->passed = $this->bound = $this->returned = $this->shown = $this->shared = $this->open = $cat;
          $this->listed = $this->entry = $this->walked = [$cat];
        }
        function change(Dog $dog) {
          swap($this->passed); // => swap
          swap($this->entry[0]); // => swap
          show($this->shown); // => show
          $same = &$this->bound;
          foreach ($this->listed as &$each) $each = $dog;
          array_walk($this->walked, function (&$one) use ($dog) { $one = $dog; });
        }
        function &lend() { return $this->returned; }
        function run() {
          $this->passed->feed(); // => ~Cat.feed, ?feed
          $this->bound->feed(); // => ~Cat.feed, ?feed
          $this->returned->feed(); // => ~Cat.feed, ?feed
          $this->shared->feed(); // => ~Cat.feed, ?feed
          $this->open->feed(); // => ~Cat.feed, ?feed
          $this->listed[0]->feed(); // => ~Cat.feed, ?feed
          $this->entry[0]->feed(); // => ~Cat.feed, ?feed
          $this->walked[0]->feed(); // => ~Cat.feed, ?feed
          $this->shown->feed(); // => Cat.feed
        }
      }
      -- kennel.php --
      <?php
      class Kennel extends Home { function take() { swap($this->shared); } } // => swap
      -- move.php --
      <?php
      function move(Home $home) { swap($home->open); } // => swap
  `;

  it('is unsure of a property without a type, in every method', () => checkEdges(HOME));

  it('follows the calls and their parameters as they change', () =>
    checkUpdates(HOME, [
      { 'move.php': '<?php function move(Home $home) { keep($home->open); }' },
      { 'keep.php': '<?php function keep(&$pet) {}' },
      { 'kennel.php': '<?php class Kennel extends Home { function take() { show($this->shared); } }' },
    ]));

  it('widens what was known of a property with a type', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      class Home {
        private Cat|Dog $pet, $other;
        function change(Dog $dog) { $this->other = $dog; }
        function run(Cat $cat, Dog $dog) {
          $this->pet = $this->other = $cat;
          $this->change($dog); // => Home.change
          $this->pet->feed(); // => Cat.feed
          $this->other->feed(); // => Cat.feed, Dog.feed
          swap($this->pet); // => swap
          $this->pet->feed(); // => ~Cat.feed, ?feed
        }
      }
    `));

  it('widens a variable that a closure or `global` shares', () =>
    checkEdges(`${PETS}
      -- a.php --
      <?php
      function run(Cat $cat, Dog $dog) {
        $change = function () use (&$pet, $dog) { $pet = $dog; };
        $pet = $cat;
        $change();
        $pet->feed(); // => Cat.feed, Dog.feed
      }
      function change(Dog $dog) { global $current, $read; $current = $dog; }
      $current = $read = new Cat(); // => Cat
      change(new Dog()); // => change, Dog
      $current->feed(); // => ~Cat.feed, ?feed
      $read->feed(); // => Cat.feed
    `));
});

describe('Kotlin: a type test that other code may undo', () => {
  it('widens a property after a call, if another function assigns to it', () =>
    checkEdges(`
      -- Home.kt --
      open class Pet { open fun feed() {} }
      class Dog : Pet() { override fun feed() {} } // => Pet
      class Home(var pet: Pet, val kept: Pet) {
        fun swap(other: Pet) { pet = other }
        fun run(other: Pet) {
          if (pet !is Dog || kept !is Dog) return
          swap(other) // => Home.swap
          pet.feed() // => Pet.feed
          kept.feed() // => Dog.feed
        }
      }
    `));
});
