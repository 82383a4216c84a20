import { checkConstructs, checkFlows, checkGaps } from './support';

const GO = `package main
import ("bytes"; "encoding/json"; "errors"; "fmt"; "io"; "strings")
func secret() string { return "s" }
func hit(value any) {}
func miss(value any) {}
`;
const MODULE = { 'go.mod': 'module example.com/app\ngo 1.23\n' };

describe('data flow in Go', () => {
  checkConstructs('main.go', GO, {
    'several results': `func two() (string, string) { return secret(), "-" }
    func main() { a, b := two(); hit(a); miss(b) }`,
    'several results as arguments': `func two() (string, string) { return "-", secret() }
    func both(a, b string) { miss(a); hit(b) }
    func main() { both(two()) }`,
    'a named result that a deferred function reads': `func run() (err error) {
      defer func() { hit(err) }()
      if err := errors.New(secret()); err != nil { return err }
      return nil
    }
    func main() { run(); miss(1) }`,
    'a variable that a later one shadows': `func main() { a := secret(); { hit(a); a := "-"; miss(a) } }`,
    'a variable that is overwritten': `func main() { a := secret(); hit(a); a = "-"; miss(a) }`,
    'a pointer': `func fill(to *string) { *to = secret() }
    func main() { first := "-"; a := first; fill(&a); hit(a); miss(first) }`,
    'a pointer that is taken first': `func main() { a, b := "-", "-"; p, q := &a, &b; a = secret(); hit(*p); miss(*q) }`,
    'a pointer to a field': `type T struct{ a, b string }
    func main() { t := T{}; p := &t.a; *p = secret(); hit(t.a); miss(t.b) }`,
    'a channel': `func main() { c, d := make(chan string), make(chan string)
      go func() { c <- secret() }()
      select { case v := <-c: hit(v); case v, ok := <-d: miss(v); miss(ok) } }`,
    'a range': `func main() { for _, v := range []string{secret()} { hit(v) }; for k := range map[string]int{"-": 1} { miss(k) } }`,
    'a map': `func main() { m := map[string]string{"a": secret(), "b": "-"}; v, ok := m["a"]; hit(v); miss(ok); miss(m["b"]) }`,
    'append and a slice': `func main() { var a, b []string; a = append(a, "-", secret()); hit(a[1:][0]); miss(b) }`,
    'fields by name and by position': `type T struct{ a, b string }
    func main() { t := T{a: secret()}; v := &T{"-", t.a}; hit(v.b); miss(v.a); miss(t.b) }`,
    'literals without their type': `type T struct{ a, b string }
    func main() { all := map[string][]*T{"k": {{a: secret()}}}; hit(all["k"][0].a); miss(all["k"][0].b) }`,
    'a method with a pointer receiver': `type T struct{ a, b string }
    func (t *T) set(v string) { t.a = v }
    func (t T) get() string { return t.a }
    func main() { var t T; t.set(secret()); hit(t.get()); miss(t.b) }`,
    'an embedded struct': `type Base struct{ a, b string }
    type T struct{ Base }
    func main() { t := T{Base: Base{a: secret()}}; var u T; u.Base.a = t.a; hit(u.a); miss(u.Base.b) }`,
    'an interface': `type Taker interface{ Take(v string) }
    type T struct{}
    func (T) Take(v string) { hit(v) }
    type U struct{}
    func (U) Give(v string) { miss(v) }
    func main() { var t Taker = T{}; t.Take(secret()); U{}.Give("-") }`,
    'a conversion': `type Name string
    func main() { n := Name(secret()); hit([]byte(string(n))); miss(Name("-")) }`,
    'a type switch': `func main() { var a any = secret(); switch v := a.(type) { case string: hit(v); default: miss(1) } }`,
    'a fallthrough': `func main() { a := "-"; switch { case true: a = secret(); fallthrough; case false: hit(a); default: miss(a) } }`,
    'a goto': `func main() { a := "-"; miss(a)
    again: hit(a); a = secret(); goto again }`,
    'a variadic function': `func all(first string, rest ...string) { miss(first); hit(rest[0]) }
    func main() { all("-", []string{secret()}...) }`,
    'a generic function': `func same[T any](v T) T { return v }
    func main() { hit(same[string](secret())); miss(same[string]("-")) }`,
    'a method as a value': `type T struct{ a string }
    func (t T) show(v string) { hit(t.a); miss(v) }
    func main() { f := T{secret()}.show; f("-") }`,
    'a panic': `func fail() { panic(secret()) }
    func main() { defer func() { hit(recover()) }(); fail(); miss(1) }`,
    'a format': `func main() { hit(fmt.Errorf("no: %w", errors.New(secret()))); miss(fmt.Sprintf("%d", 1)) }`,
    'a buffer': `func main() { var a bytes.Buffer; var b, c strings.Builder
      fmt.Fprintf(&a, "%s", secret()); b.WriteString(a.String()); hit(b.String()); miss(c.String()) }`,
    'a writer of the workspace': `type W struct{}
    func (W) Write(p []byte) (int, error) { hit(p); return 0, nil }
    func say(w io.Writer) { fmt.Fprintln(w, secret()) }
    func main() { say(W{}); miss(1) }`,
    'a decoder': `type T struct{ A string }
    func main() { var t, u T; json.Unmarshal([]byte(secret()), &t); hit(t.A); miss(u.A) }`,
  });

  checkGaps('main.go', GO, {
    'an iterator function': `func all(yield func(string) bool) { yield(secret()) }
    func main() { for v := range all { hit(v) } }`,
    'a function that is set through a pointer': `func set(p *func(any)) { *p = hit }
    func main() { f := miss; set(&f); f(secret()) }`,
    'a table of functions': `func main() { var table map[string]func(any); kind := "a"; table[kind](secret()) }`,
    'a recovery in a function of its own': `func guard() { hit(recover()) }
    func fail() { panic(secret()) }
    func main() { defer guard(); fail() }`,
  });

  it('follows variables of a package across its files and into others', () =>
    checkFlows(
      {
        ...MODULE,
        'keys/keys.go': 'package keys\nvar Door, Gate string\n',
        'keys/load.go':
          'package keys\nimport "os"\nfunc init() { Door = os.Getenv("DOOR"); Gate = os.Getenv("GATE") }\n',
        'main.go':
          'package main\nimport ("log"; "example.com/app/keys")\nfunc main() { if keys.Gate != "" { log.Print(keys.Door) } }\n',
      },
      ['FOUND io:env:DOOR io:log', 'NO_FLOW io:env:GATE io:log'],
    ));

  it('knows a stream by what it is, wherever it is written to', () =>
    checkFlows(
      {
        ...MODULE,
        'main.go': `package main
          import ("encoding/json"; "fmt"; "io"; "net/http"; "os")
          func say(w io.Writer, v string) { fmt.Fprintln(w, v) }
          func serve(w http.ResponseWriter, r *http.Request) {
            json.NewEncoder(w).Encode(os.Getenv("SENT"))
            f, _ := os.Create("out")
            f.WriteString(r.FormValue("q"))
          }
          func main() { say(os.Stderr, os.Getenv("SAID")); http.HandleFunc("/", serve) }`,
      },
      [
        'FOUND io:env:SAID io:log',
        'NO_FLOW io:env:SAID io:network',
        'FOUND io:env:SENT io:network',
        'FOUND io:network io:file',
      ],
    ));
});
