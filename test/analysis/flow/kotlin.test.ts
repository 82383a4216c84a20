import { checkConstructs, checkFlows, checkGaps } from './support';

const KOTLIN = `fun secret(): String { return "s" }
fun hit(value: Any?) {}
fun miss(value: Any?) {}
`;
/** The last line of each fixture is the body of `main`. */
const programs = (fixtures: Record<string, string>) =>
  Object.fromEntries(Object.entries(fixtures).map(([name, code]) => [name, code.replace(/.*$/, 'fun main() { $& }')]));

describe('data flow in Kotlin', () => {
  checkConstructs(
    'App.kt',
    KOTLIN,
    programs({
      'properties by their bare names': `class T { var a = ""; var b = ""; fun put(v: String) { a = v }; fun read() = a }
      val t = T(); val u = T(); t.put(secret()); hit(t.read()); miss(t.b); miss(u.read())`,
      'a primary constructor and its base': `open class B(val a: String, val b: String)
      class T(v: String, n: String = "-") : B(v, n) { val c = v; constructor(n: Int, v: String) : this(v) }
      val t = T(1, secret()); hit(t.a); miss(t.b)`,
      'a data class': `data class D(val a: String, val b: String, val c: String = "-")
      val (a, b) = D(b = "-", a = secret()).copy(c = "-"); hit(a); miss(b)`,
      'a changed copy': `data class D(val a: String, val b: String)
      val d = D("-", "-"); hit(d.copy(b = secret()).b); miss(d.b)`,
      'an object and a companion': `object O { var a = ""; var b = "" }
      class T { companion object { fun put(v: String) { O.a = v } } }
      T.put(secret()); hit(O.a); miss(O.b)`,
      'a top-level property': `var a = ""
      val b get() = a
      val c get() = "-"
      fun show() { hit(b); miss(c) }
      a = secret(); show()`,
      accessors: `class T { var a = ""
        set(value) { field = value.trim() }
        val b get() = a
        val c get() = "-" }
      val t = T(); t.a = secret(); hit(t.b); miss(t.c)`,
      'an extension': `class T(val a: String, val b: String)
      fun T.first() = a
      val T.second get() = b
      fun T.show() { hit(first()); miss(second) }
      T(secret(), "-").show()`,
      'an extension that a class declares': `class T(val a: String, val b: String) { fun String.x() = a; fun String.y() = b; fun show() { hit("".x()); miss("".y()) } }
      T(secret(), "-").show()`,
      'scope functions': `class T { var a = ""; var b = "" }
      val t = T().apply { a = secret() }; t.let { with(it) { hit(a) } }; miss(t.run { b })`,
      'an extension property': `class T(val a: String, val b: String)
      val T.one get() = a
      val t = T(secret(), "-"); hit(t.one); miss(t.b)`,
      'an extension property by its bare name': `class T(val a: String, val b: String)
      val T.one get() = a
      with(T(secret(), "-")) { hit(one); miss(b) }`,
      'the setter of an extension property': `class T(var a: String, var b: String)
      var T.one: String get() = "-"
        set(value) { a = value }
      val t = T("-", "-"); t.one = secret(); hit(t.a); miss(t.b)`,
      'an extension property of a string': `val String.quoted get() = "<" + this
      hit(secret().quoted); miss("-".quoted)`,
      'the object of an extension setter': `class T(var a: String, var b: String)
      var T.one: String get() = "-"
        set(value) { hit(a); miss(b) }
      T(secret(), "-").one = "-"`,
      'a bound reference in a variable': `class T(val a: String, val b: String) { fun first() = a; fun second() = b }
      val t = T(secret(), "-"); val f = t::first; val g = t::second; hit(f()); miss(g())`,
      'a context parameter': `class T(val a: String, val b: String)
      context(t: T) fun show() { hit(t.a); miss(t.b) }
      with(T(secret(), "-")) { show() }`,
      'the context of a property': `class T(val a: String, val b: String)
      context(t: T) val first: String get() = t.a
      with(T(secret(), "-")) { hit(first); miss(b) }`,
      'a lambda with a receiver': `class T { var a = ""; var b = "" }
      fun make(n: Int = 1, block: T.() -> Unit): T { val t = T(); t.block(); return t }
      val t = make { a = secret() }; hit(t.a); miss(t.b)`,
      'a return from a lambda': `fun find(all: List<String>): String { all.forEach { return it }; return "-" }
      hit(find(listOf(secret()))); miss(find(listOf("-")).isEmpty())`,
      'a template': `val s = secret(); hit("a $s"); miss("a \${s.isEmpty()}")`,
      'collections and their operators': `val a = mutableListOf("-"); val b = listOf("-"); a += secret(); for (each in b + a) hit(each); miss(b[0])`,
      'a map': `val m = mapOf("a" to secret(), "b" to "-"); hit(m["a"]); miss(m["b"])`,
      'the values of when, try and the Elvis operator': `val a = try { when (val s = secret()) { "x" -> null; else -> s } } catch (e: Exception) { "-" }; hit(a ?: "-"); miss(when (a) { "x" -> 1; else -> 2 })`,
      'an exception': `try { error(secret()) } catch (e: IllegalStateException) { hit(e.message) }; miss(1)`,
      'operators and invoke': `class T(val a: String) { operator fun plus(o: String) = T(o); operator fun invoke() = a }
      val t = T("-") + secret(); hit(t()); miss(1)`,
      'references to functions': `class T(val a: String)
      listOf(secret()).map(::T).map(T::a).forEach(::hit); miss(1)`,
      'a lazy property': `class T(v: String) { val a by lazy { v }; val b by lazy { "-" } }
      val t = T(secret()); hit(t.a); miss(t.b)`,
      'an object without a name': `interface R { fun read(): String }
      val s = secret(); val r = object : R { override fun read() = s }; hit(r.read()); miss(1)`,
      'the delegate of a local variable': `class D { operator fun getValue(a: Any?, b: Any?) = "-"; operator fun setValue(a: Any?, b: Any?, v: String) { hit(v) } }
      var a by D(); var b = "-"; a = secret(); miss(b)`,
      'a property as a delegate': `class T { var a = ""; var b = "" }
      val t = T(); var a by t::a; a = secret(); hit(t.a); miss(t.b)`,
      'the operator of equality': `class T { override fun equals(other: Any?): Boolean { hit(other); return true } }
      miss(T() == listOf(secret()))`,
      'the operator of negation': `class T(val a: String) { operator fun not() = a }
      hit(!T(secret())); miss(!secret().isEmpty())`,
      'a string with a dollar prefix': `val s = secret(); hit($$"a $$s"); miss($$"a $s")`,
      'a backing field': `class T { val a: List<String>
        field = mutableListOf(secret())
        val b = "-" }
      hit(T().a); miss(T().b)`,
      'a collection that a mapping fills': `val a = mutableListOf<String>(); val b = listOf("-"); b.mapTo(a) { secret() }; hit(a); miss(b)`,
      'a collection that a filter fills': `val a = mutableSetOf<String>(); listOf(secret()).filterTo(a) { true }; hit(a); miss(1)`,
      'an operator at the start of a line': `class T { operator fun String.unaryPlus() { hit(this) }
        fun fill() { miss("-")
          +secret() } }
      T().fill()`,
      'a labelled jump': `var a = "-"; outer@ while (true) { while (true) { a = secret(); break@outer }; miss(1) }; hit(a)`,
    }),
  );

  checkGaps(
    'App.kt',
    KOTLIN,
    programs({
      'a default value that an override inherits': `interface R { fun read(v: String = secret()) }
      class T : R { override fun read(v: String) { hit(v) } }
      T().read()`,
    }),
  );

  it('crosses to Java and back', () =>
    checkFlows(
      {
        'App.kt': `${KOTLIN}class Note(var a: String, var b: String)
          fun Note.pick(first: String, second: String) = first
          fun main() { val box = Box(); box.item = secret(); Desk.pass(box.item); miss(box.other) }`,
        'Box.java': `class Box { private String item, other;
          String getItem() { return item; } void setItem(String item) { this.item = item; } String getOther() { return other; } }`,
        'Desk.java': `class Desk { static void pass(String value) { Note note = new Note("", ""); note.setA(value);
          AppKt.hit(AppKt.pick(note, note.getA(), "-")); AppKt.miss(AppKt.pick(note, note.getB(), value)); } }`,
      },
      ['FOUND secret hit', 'NO_FLOW secret miss'],
    ));

  it('knows the standard sources and sinks', () =>
    checkFlows(
      {
        'App.kt': `import java.io.File
          fun main() { println(System.getenv("TOKEN")); File("out").writeText(readln()) }`,
      },
      ['FOUND io:env io:log', 'FOUND io:log io:file', 'NO_FLOW io:env io:file'],
    ));
});
