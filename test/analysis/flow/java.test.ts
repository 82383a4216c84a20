import { checkConstructs, checkFlows, checkGaps } from './support';

const JAVA = `import java.util.*;
import java.util.function.*;
class Ends {
  static String secret() { return "s"; }
  static void hit(Object value) {}
  static void miss(Object value) {}
}
`;
/** The last line of each fixture is the body of `main`. */
const programs = (fixtures: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(fixtures).map(([name, code]) => [
      name,
      code.replace(/.*$/, 'class App extends Ends { public static void main(String[] args) { $& } }'),
    ]),
  );

describe('data flow in Java', () => {
  checkConstructs(
    'App.java',
    JAVA,
    programs({
      'fields by their bare names': `class T { String a, b; void set(String v) { a = v; } void fill(String v) { set(v); } String get() { return a; } }
      T t = new T(), u = new T(); t.fill(secret()); hit(t.get()); miss(t.b); miss(u.get());`,
      'a local that is declared after a field is read': `class T extends Ends { String a = secret(); void run() { hit(a); String a = "-"; miss(a); } }
      new T().run();`,
      'a static field': `class T { static String a, b; static void set(String v) { a = v; } }
      T.set(secret()); hit(T.a); miss(T.b);`,
      'overloaded constructors': `class B { String a, b; B(int n, String b) { this.b = b; } B(String a) { this.a = a; } }
      class T extends B { T(String v, int n) { super(v); } T(String v) { this(v, 1); } }
      T t = new T(secret()); hit(t.a); miss(t.b);`,
      'a record': `record R(String a, String b) {}
      record C(String a, String b) { C { a = a.trim(); } }
      C c = new C(new R("-", secret()).b(), new R("-", secret()).a()); hit(c.a()); miss(c.b());`,
      'an inner class': `class T { String a, b; class Inner { void set(String v) { a = v; } } }
      T t = new T(); T.Inner i = t.new Inner(); i.set(secret()); hit(t.a); miss(t.b);`,
      'a class without a name': `String s = secret(); Runnable r = new Runnable() { public void run() { hit(s); } }; r.run(); miss(1);`,
      'a lambda of an outside type': `Function<String, String> f = v -> v, g = v -> "-"; hit(f.apply(secret())); miss(g.apply(secret()));`,
      "a lambda of the workspace's interface": `interface Taker { void take(String v); }
      class Quiet implements Taker { public void take(String v) {} }
      Taker t = v -> hit(v); t.take(secret()); miss(1);`,
      'references to methods': `class T { String a, b; T(String a) { this.a = a; } String a() { return a; } }
      List<String> all = new ArrayList<>(); all.add(secret()); all.stream().map(T::new).map(T::a).forEach(Ends::hit); miss(1);`,
      'a map': `Map<String, String> m = new HashMap<>(), n = new HashMap<>(); m.put("a", secret()); for (var e : m.entrySet()) hit(e.getValue()); miss(n);`,
      'a builder of text': `StringBuilder a = new StringBuilder(), b = new StringBuilder(); a.append("-").append(secret()); hit(a.toString()); miss(b);`,
      'an array and a variadic method': `class T { static String last(String first, String... rest) { return rest[0]; } }
      String[] all = {secret()}; hit(T.last("-", all)); miss(T.last(secret(), "-"));`,
      'a pattern': `Object o = secret(); if (!(o instanceof String s)) return; hit(s); miss(o instanceof Integer);`,
      'a switch': `String a = switch (args.length) { case 1 -> { yield secret(); } default -> "-"; }; hit(a); miss(switch (a) { case "x" -> 1; default -> 2; });`,
      'an exception': `class Bad extends RuntimeException { Bad(String m) { super(m); } }
      try { throw new Bad(secret()); } catch (Bad e) { hit(e.getMessage()); } miss(1);`,
      'an enum': `enum E { A(Ends.secret()); final String a, b = "-"; E(String a) { this.a = a; } }
      hit(E.A.a); miss(E.A.b);`,
    }),
  );

  checkGaps(
    'App.java',
    JAVA,
    programs({
      'a lambda that cannot be traced': `class T { static List<Consumer<String>> all = new ArrayList<>(); }
      T.all.add(v -> hit(v)); for (Consumer<String> each : T.all) each.accept(secret());`,
    }),
  );

  it('follows the accessors that Lombok writes', () =>
    checkFlows(
      {
        'App.java': `import lombok.Data;\n${JAVA}@Data class T { String a, b; }
          class App extends Ends { void run() { T t = new T(); t.setA(secret()); hit(t.getA()); miss(t.getB()); } }`,
      },
      ['FOUND secret hit', 'NO_FLOW secret miss'],
    ));

  it('names outside code by its imports, and takes no other class for one of a package that is imported whole', () =>
    checkFlows(
      {
        'App.java': `import java.io.*; import java.util.*; import com.acme.*; import org.slf4j.Logger;
          class App {
            Logger out;
            void run() throws Exception {
              out.info("{}", System.getenv().get("LOGGED"));
              try (var w = new PrintWriter(new FileWriter("a"))) { w.println(System.getenv("SAVED")); }
              Courier.send(System.getenv("SENT"));
            }
            public static void main(String[] args) { new ProcessBuilder(args[0]); }
          }`,
      },
      [
        'FOUND io:env:LOGGED io:log',
        'FOUND io:env:SAVED io:file',
        'NO_FLOW io:env:SAVED io:network',
        'UNKNOWN io:env:SENT io:network',
        'FOUND io:process io:process',
      ],
    ));
});
