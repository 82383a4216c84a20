import assert from 'node:assert/strict';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { snapshotOf, TestProject } from '../../support/project';
import { checkEdges, symbolsOf } from '../support';

const CART = `package shop
class Cart(val size: Int, var label: String = "") {
  var count = 0
  fun total(tax: Int) = listOf(tax, 1).size
  fun clear() {}
  fun open() {}
}
fun Cart.ship(fast: Boolean = false, vararg notes: String, done: () -> Unit) {}
fun restock() {}
enum class Level { LOW, HIGH }
sealed interface Event
class Paid : Event
`;
const SHOP = {
  'build.gradle.kts': 'dependencies { testImplementation("io.kotest:kotest-runner-junit5:5.9.0") }',
  'src/main/kotlin/Cart.kt': CART,
  'src/main/kotlin/Till.kt': `package shop
fun pay(cart: Cart) {
  cart.total(tax = 2)
  cart.clear()
  cart.ship { restock() }
  Cart(cart.count)
  println(cart.size)
}
fun rank(level: Level) = when (level) { Level.LOW -> 1; Level.HIGH -> 2 }
fun name(event: Event) = when (event) { is Paid -> "paid" }
fun refund() {}
`,
  'src/main/java/Desk.java': 'package shop;\nclass Desk { int use(Cart cart) { return cart.getCount(); } }',
  'src/test/kotlin/PayTest.kt': `package shop
class PayTest {
  @Test fun \`pays at once\`() { pay(Cart(1)) }
  @Test fun refunds() { refund() }
}
`,
  'src/test/kotlin/Specs.kt': `package shop
import io.kotest.core.spec.style.*
class OpenSpec : DescribeSpec({
  describe("a cart") {
    it("opens") { Cart(1).open() }
    it("ranks").config(enabled = true) { rank(Level.LOW) }
  }
})
`,
};
const [CART_FILE, TILL] = ['src/main/kotlin/Cart.kt', 'src/main/kotlin/Till.kt'];
const edited = (from: string | RegExp, to: string) => review(SHOP, { [CART_FILE]: CART.replace(from, to) });
const changes = async (from: string | RegExp, to: string) =>
  changesIn(await edited(from, to)).map((change) => change.replace(`${CART_FILE}#`, ''));
const broken = async (from: string | RegExp, to: string) =>
  [...new Set(brokenIn(await edited(from, to)))].map((site) => site.replace(/.*\//, ''));

describe('Kotlin changes', () => {
  it('sees nothing in comments, layout, semicolons and trailing commas', async () => {
    assert.deepEqual(await changes('  fun clear() {}', '  /** Empties it. */\n  fun\n  clear() { };'), []);
    assert.deepEqual(await changes('tax, 1', 'tax, 1,'), []);
  });

  it('tells a body from a signature', async () => {
    assert.deepEqual(await changes('tax, 1', 'tax, 2'), ['body Cart.total']);
    assert.deepEqual(await changes('tax: Int', 'tax: Long'), ['signature Cart.total']);
  });

  it("reaches a property's readers when the constructor changes it", async () => {
    const answer = await edited('val size: Int', 'val size: Long');
    assert.deepEqual(changesIn(answer).sort(), [
      `signature ${CART_FILE}#Cart.Cart`,
      `signature ${CART_FILE}#Cart.size`,
    ]);
    assert.ok(nodesIn(answer).includes(`${TILL}#pay`));
  });

  it('finds the calls that other parameters break', async () => {
    assert.deepEqual(await broken('tax: Int) = listOf(tax', 'rate: Int) = listOf(rate'), ['Till.kt:3']);
    assert.deepEqual(await broken('fast: Boolean = false', 'fast: Boolean'), ['Till.kt:5']);
    assert.deepEqual(await broken(' = "")', ')'), ['Till.kt:6', 'PayTest.kt:3', 'Specs.kt:5']);
  });

  it('finds the uses of what is removed, in both languages', async () => {
    assert.deepEqual(await broken(/.*clear.*/, ''), ['Till.kt:4']);
    assert.deepEqual(await broken(/.*ship.*/, ''), ['Till.kt:5']);
    assert.deepEqual(await broken(/.*restock.*/, ''), ['Till.kt:5']);
    assert.deepEqual(await broken(/.*count.*/, ''), ['Desk.java:2', 'Till.kt:6']);
    assert.deepEqual(await broken('val size', 'size'), ['Till.kt:7']);
  });

  it('finds the `when` that lacks a new entry', async () => {
    assert.deepEqual(await broken('HIGH', 'HIGH, TOP'), ['Till.kt:9']);
  });

  it('finds the `when` that lacks a new subtype of a sealed type', async () => {
    const adding = (more: string) => broken('class Paid : Event', `open class Paid : Event\n${more}`);
    assert.deepEqual(await adding('data object Lost : Event'), ['Till.kt:10']);
    assert.deepEqual(await adding('class Tipped : Paid(), Event'), []);
    assert.deepEqual(await adding('sealed interface Unused : Event'), []);
  });

  it('asks a `when` statement for a new subtype only if its subject is of the sealed type', async () => {
    const events = 'sealed interface Event<T> { object Paid : Event<Int>; class Sent : Event<Int> }';
    const cases = 'when (it) { Event.Paid -> {}; is Event.Sent -> {} }';
    const files = {
      'Event.kt': events,
      'Log.kt': `fun any(it: Any) { ${cases} }\nfun one(it: Event<Int>) { ${cases} }`,
    };
    const result = await review(files, { 'Event.kt': events.replace(' }', '; object Lost : Event<Int> }') });
    assert.deepEqual(brokenIn(result), ['Log.kt:2']);
  });

  it('finds the call of a removed function of the package where a library might have the name', async () => {
    const brokenBy = async (name: string) => {
      const files = {
        'Parts.kt': `package shop\nfun ${name}() {}\nfun other() {}`,
        'Screen.kt': `package shop\nimport org.lib.*\nfun show() { Column { ${name}() } }`,
      };
      return brokenIn(await review(files, { 'Parts.kt': 'package shop\nfun other() {}' }));
    };
    assert.deepEqual(await brokenBy('header'), ['Screen.kt:3']);
    assert.deepEqual(await brokenBy('Header'), ['Screen.kt:3']);
    assert.deepEqual(await brokenBy('readln'), []);
  });

  it('raises no alarm where the call still has a target', async () => {
    assert.deepEqual(await broken('tax: Int', 'tax: Int, tip: Int = 0'), []);
    assert.deepEqual(await broken(/ {2}fun clear\(\) \{\}([^]*)/, '$1fun Cart.clear() {}'), []);
    assert.deepEqual(await broken(/ \{([^]*) {2}fun clear\(\) \{\}/, ' : org.lib.Bag() {$1'), []);
  });
});

describe("Kotlin's tests", () => {
  const { engine } = new TestProject(SHOP);
  after(() => engine.dispose());
  const select = async (target: string) => (await engine.ask('tests', { targets: [target] })).tests;

  it('are selected one by one in JUnit and Kotest', async () => {
    assert.deepEqual(await select('Cart.clear'), ['src/test/kotlin/PayTest.kt#PayTest.pays at once']);
    assert.deepEqual(await select('Cart.open'), ['src/test/kotlin/Specs.kt#OpenSpec.a cart.opens']);
  });

  it("are declared in each of Kotest's styles", async () => {
    const project = `
      -- src/test/kotlin/A.kt --
      class A : StringSpec({ "plain" { } })
      class B : WordSpec() { init { "a word" should { "work" { } } } }
      class C : FreeSpec({ "free" - { "inner" { } } })
      class D : BehaviorSpec({ given("g") { \`when\`("w") { then("t") { } } } })`;
    const symbols = await symbolsOf(project, 'src/test/kotlin/A.kt');
    assert.deepEqual(
      symbols.filter((each) => each.startsWith('test')),
      ['test A.plain', 'test B.a word.work', 'test C.free.inner', 'test D.g.w.t'],
    );
  });

  it('use their other arguments, and a word that the workspace defines', () =>
    checkEdges(`
      -- src/test/kotlin/Words.kt --
      val SLOW = 9
      fun scenario(title: String, body: () -> Unit) {}
      -- src/test/kotlin/A.kt --
      class A : FunSpec({ // => ?FunSpec
        test("waits", timeout = SLOW) { } // => references SLOW
        scenario("pays") { } // => scenario
      })`));

  it('are handed to Gradle by their classes', async () => {
    const files = ['src/test/kotlin/PayTest.kt', 'src/test/kotlin/Specs.kt'];
    const answer = await engine.ask('testArguments', { files, format: 'gradle', folder: '' });
    assert.deepEqual(answer.batches.flat(), ['--tests=shop.PayTest', '--tests=shop.OpenSpec']);
  });
});

describe('what outside code may run in Kotlin', () => {
  const isOpen = async (target: string) => {
    const { engine } = new TestProject({
      'routes.kt': `import io.ktor.server.application.*
        import io.ktor.server.routing.*
        fun served() {}
        fun intercepted() {}
        fun Application.module() { routing { route("/a") { get { served() }; intercept { intercepted() } } } }`,
      'a.kt': `import org.lib.*
        class Screen : Activity() {
          override fun onCreate() { draw() }
          fun draw() {}
          fun unused() {}
        }
        class Money { operator fun plus(other: Money) = this }
        fun clicked() {}
        fun counted() {}
        fun setUp(button: Button) { button.setOnClickListener { clicked() }; listOf(1).forEach { counted() } }`,
    });
    const { radius } = await engine.ask('impact', { targets: [target] });
    await engine.dispose();
    return radius.open;
  };

  it('is an override, an operator and what a lambda for a library calls', async () => {
    for (const target of ['Screen.draw', 'Money.plus', 'clicked']) assert.equal(await isOpen(target), true, target);
    for (const target of ['Screen.unused', 'counted']) assert.equal(await isOpen(target), false, target);
  });

  it('is not what Ktor runs for a known route alone', async () => {
    assert.deepEqual([await isOpen('served'), await isOpen('intercepted')], [false, true]);
  });
});

describe("the JVM's frameworks and documents in Kotlin", () => {
  const POM = '-- pom.xml --\n<project><dependency><groupId>org.springframework.boot</groupId></dependency></project>';

  it("finds the routes of Spring's router, whose prefix is not known where some are nested", async () => {
    const routesOf = async (body: string) => {
      const { engine } = new TestProject({
        'App.kt': `import org.springframework.boot.autoconfigure.SpringBootApplication
          import org.springframework.web.reactive.function.server.coRouter
          @SpringBootApplication class App
          class Orders { fun list(request: Any) = 1 }
          fun routes(orders: Orders) = coRouter { ${body} }`,
      });
      const { entries } = await engine.ask('entries', {});
      await engine.dispose();
      return entries.map(({ label, id }) => `${label} ${id}`).sort();
    };
    assert.deepEqual(await routesOf('GET("/orders", orders::list); POST("/ping") { 1 }'), [
      'GET /orders App.kt#Orders.list',
      'POST /ping App.kt#routes',
    ]);
    assert.deepEqual(await routesOf('"/api".nest { GET("/orders", orders::list) }'), [
      'GET …/orders App.kt#Orders.list',
    ]);
  });

  it("binds MyBatis's statements and results, and Spring Data's queries", () =>
    checkEdges(`
      ${POM}
      -- src/main/kotlin/Pets.kt --
      package pets
      import org.springframework.data.repository.CrudRepository
      class Pet(var name: String)
      interface PetMapper { fun find(id: Int): Pet }
      interface Pets : CrudRepository<Pet, Int> {
        fun findByName(name: String): Pet // => references Pet.name, references Pet
      }
      -- src/main/resources/PetMapper.xml --
      <mapper namespace="pets.PetMapper">
        <resultMap id="pet" type="pets.Pet"> <!-- => Pet, Pet.Pet -->
          <result property="name" column="name"/> <!-- => references Pet.name -->
        </resultMap>
      </mapper>
    `));

  it("types a template's variables by what a controller puts in its model", () =>
    checkEdges(`
      ${POM}
      -- src/main/kotlin/Vets.kt --
      import org.springframework.stereotype.Controller
      import org.springframework.web.bind.annotation.GetMapping
      class Vet(val name: String) { fun getRank() = 1 }
      @Controller class Vets {
        @GetMapping("/vets") fun list(model: MutableMap<String, Any>, all: List<Vet>): String {
          model["vets"] = all
          return "vets"
        }
      }
      -- src/main/resources/templates/vets.html --
      <ul th:each="vet : \${vets}">
        <li th:text="\${vet.name}"></li> <!-- => references Vet.name -->
        <li th:text="\${vet.rank}"></li> <!-- => Vet.getRank -->
      </ul>
    `));

  it('reads settings by their keys and into properties', async () => {
    const { graph } = await snapshotOf(`
      ${POM}
      -- src/main/resources/application.properties --
      shop.name=a
      mail.host-name=b
      -- src/main/kotlin/Shop.kt --
      import org.springframework.beans.factory.annotation.Value
      import org.springframework.boot.context.properties.ConfigurationProperties
      class Shop(@Value("\\\${shop.name}") private val name: String)
      @ConfigurationProperties("mail")
      data class Mail(val hostName: String)`);
    const readersOf = (key: string) =>
      [...graph.nodes()]
        .filter(({ symbol }) => symbol.id.endsWith(`#${key}`))
        .flatMap(({ incoming }) => incoming.map(({ from }) => from.symbol.id.split('#')[1]));
    assert.ok(readersOf('shop.name').includes('Shop.name'));
    assert.ok(readersOf('mail.host-name').includes('Mail.hostName'));
  });
});
