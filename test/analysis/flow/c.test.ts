import { checkConstructs, checkFlows, checkGaps } from './support';

const C = `char *secret(void) { return "s"; }
void hit(const void *value) {}
void miss(const void *value) {}
struct pair { char *a, *b; };
`;
const CPP = `using std::string;
string secret() { return "s"; }
template <class T> void hit(T value) {}
template <class T> void miss(T value) {}
`;

describe('data flow in C', () => {
  checkConstructs('main.c', C, {
    'a variable that is overwritten': `void f(void) { char *a = secret(); hit(a); a = "-"; miss(a); }`,
    'a pointer to a variable': `void fill(char **to) { *to = secret(); }
    void f(void) { char *first = "-", *a = first; fill(&a); hit(a); miss(first); }`,
    'fields by name and by position': `void f(void) { struct pair p = {.a = secret()}; struct pair q = {"-", p.a}; hit(q.b); miss(q.a); miss(p.b); }`,
    'an array of structs': `void f(int i) { struct pair all[] = {{secret(), "-"}}, *p = all + i; hit(p->a); miss(all[0].b); }`,
    'a buffer': `void f(void) { char a[9], b[9], c[9]; snprintf(a, 9, "%s", secret()); strcpy(b + 1, a); strcpy(c, "-"); hit(b); miss(c); }`,
    'the rest of a parsed text': `void f(void) { char *end, *rest, *other; strtol(secret(), &end, 10); strtol("1", &other, 10);
      strtok_r(end, ",", &rest); hit(strtok_r(0, ",", &rest)); miss(other); }`,
    'a copied struct': `void f(void) { struct pair p, *q = malloc(9); p.a = secret(); memcpy(q, &p, sizeof p); hit(q->a); miss(q->b); }`,
    'a global': `static char *a, *b; void set(void) { a = secret(); } void f(void) { hit(a); miss(b); }`,
    'a static local': `char *swap(char *v) { static char *kept; char *old = kept; kept = v; return old; }
    void f(void) { swap(secret()); } void g(void) { hit(swap("-")); miss("-"); }`,
    'a table of functions': `struct ops { void (*run)(const void *); void (*stop)(const void *); };
    static const struct ops ops = { hit, miss };
    void f(void) { ops.run(secret()); ops.stop("-"); }`,
    'variable arguments': `void say(int n, ...) { va_list all; va_start(all, n); hit(va_arg(all, char *)); miss(&n); }
    void f(void) { say(1, secret()); }`,
    'a switch and a goto': `void f(int n) { char *a = "-", *b = "-";
      switch (n) { case 1: a = secret(); case 2: goto out; default: b = secret(); return; }
      out: hit(a); miss(b); }`,
    'each branch of an #if': `void f(void) {
    #ifdef A
      char *a = secret();
    #else
      char *a = "-";
    #endif
      hit(a); miss("-"); }`,
    'a macro': `#define SHOW(p, ...) do { if (p) hit((p)->a); miss((p)->b); } while (0)
    void f(void) { struct pair p = {secret(), "-"}; SHOW(&p); }`,
    'a macro that assigns': `#define SET(to, v) to = (v)
    #define KEY secret()
    void f(void) { char *a = "-", *b = "-"; SET(a, KEY); hit(a); miss(b); }`,
    'a macro that uses a local': `#define SHOW() hit(a)
    void f(void) { char *a = secret(), *b = "-"; SHOW(); miss(b); }`,
    'a loop that is a macro': `#define FOR_EACH(v, all) for (v = *all; v; v = *++all)
    void f(void) { char *all[] = {secret()}, *v, *w = "-"; FOR_EACH(v, all) { hit(v); miss(w); } }`,
  });

  it('has a gap where the macro of a header uses a local of its user, and none for other macros', async () => {
    const project = (macro: string, use: string) => ({
      'base.h': `${macro}\n`,
      'show.h': '#include "base.h"\n',
      'main.c': `#include "show.h"\n${C}void f(void) { char *key = secret(); ${use}; }`,
    });
    await checkFlows(project('#define SHOW hit(key)', 'SHOW'), ['UNKNOWN secret hit']);
    await checkFlows(project('#define show(times) \\\n  hit(key + times)', 'show(1)'), ['UNKNOWN secret hit']);
    await checkFlows(project('#define show(key) hit(key)', 'show("-")'), ['NO_FLOW secret hit']);
    await checkFlows(project('#define SHOW hit("key") /* no key */', 'SHOW'), ['NO_FLOW secret hit']);
  });

  checkGaps('main.c', C, {
    'the text that strtok keeps': `void f(void) { strtok(secret(), ","); hit(strtok(0, ",")); }`,
    'a clean-up function': `void done(char **p) { hit(*p); } void f(void) { __attribute__((cleanup(done))) char *a = secret(); }`,
    'a union': `union either { char *a; void *b; }; void f(void) { union either e; e.a = secret(); hit(e.b); }`,
    'a cast to the struct around': `struct outer { struct pair base; char *c; };
    void show(struct pair *p) { hit(((struct outer *)p)->c); }
    void f(void) { struct outer o; o.c = secret(); show(&o.base); }`,
    'an outside function': `void f(void) { char *a; decode(secret(), &a); hit(a); }`,
    'a branch that the parser does not read': `void f(void) { char *b = secret(), *a =
    #ifdef A
      "-";
    #else
      b;
    #endif
      hit(a); }`,
  });

  it('crosses files through a header, and knows the standard streams', () =>
    checkFlows(
      {
        'log.h': 'void save(const char *text);\n#define LOG(...) fprintf(stderr, __VA_ARGS__)\n',
        'log.c': '#include "log.h"\nvoid save(const char *text) { FILE *f = fopen("x", "w"); fputs(text, f); }\n',
        'main.c': `#include "log.h"
          int main(int count, char **words) { char line[9]; save(getenv("KEY")); LOG("%s", words[1]);
            fgets(line, 9, stdin); system(line); }`,
      },
      [
        'FOUND io:env io:file',
        'NO_FLOW io:env io:log',
        'FOUND io:process io:log',
        'FOUND io:log io:process',
        'NO_FLOW io:log io:file',
      ],
    ));
});

describe('data flow in C++', () => {
  checkConstructs('main.cpp', CPP, {
    'a reference': `void fill(string& to) { to = secret(); }
    void f() { string first = "-"; string a = first; string& r = a; fill(r); hit(a); miss(first); }`,
    'a constructor and methods out of line': `class Box { public: Box(string a, string b); string a() const; string b() const { return b_; } private: string a_, b_; };
    Box::Box(string a, string b) : a_(std::move(a)), b_(b) {}
    string Box::a() const { return a_; }
    void f() { Box box(secret(), "-"); hit(box.a()); miss(box.b()); }`,
    'a base and a virtual method': `struct Base { string a, b; Base(string v) : a(v) {} virtual void show() = 0; };
    struct Child : Base { Child(string v) : Base(v) {} void show() override { hit(a); miss(this->b); } };
    void f() { std::unique_ptr<Base> p = std::make_unique<Child>(secret()); p->show(); }`,
    containers: `struct Item { string a, b; };
    void f() { std::vector<Item> all; all.push_back(Item{secret(), "-"}); std::map<int, Item> byId; byId[1] = all.front();
      for (auto& each : byId) { hit(each.second.a); miss(each.second.b); } }`,
    'a lambda': `void f() { string a, b; auto set = [&](string v) { a = v; }; std::function<string()> get = [&] { return a; };
      set(secret()); hit(get()); miss(b); }`,
    operators: `struct Log { string text, name; Log& operator<<(string v) { text += v; return *this; } };
    void f() { Log log; log << "-" << secret(); hit(log.text); miss(log.name); }`,
    'std::tie': `void f() { string a, b; int n; std::tie(a, n) = std::make_pair(secret(), 1); hit(a); miss(b); }`,
    'a string stream': `void f() { std::ostringstream a, b; a << "-" << secret(); b << "-"; hit(a.str()); miss(b.str()); }`,
    'an exception': `void fail() { throw std::runtime_error(secret()); }
    void f() { try { fail(); } catch (const std::exception& e) { hit(e.what()); } miss(1); }`,
    'a namespace and a static member': `namespace shop { struct Keys { static string a, b; }; void show() { hit(Keys::a); miss(Keys::b); } }
    void f() { shop::Keys::a = secret(); }`,
  });

  checkGaps('main.cpp', CPP, {
    'a converting constructor': `struct Name { Name(const string& text) { hit(text); } }; void greet(Name) {} void f() { greet(secret()); }`,
    'one of a class in lower case': `struct name { name(const string& text) { hit(text); } }; void greet(name) {} void f() { greet(secret()); }`,
    'one of a class in capitals': `struct URL { URL(string text) { hit(text); } }; void open(URL) {} void f() { open(secret()); }`,
    'one that is a template': `struct any { template <class T> any(T&& value) { hit(value); } }; void keep(any) {} void f() { keep(secret()); }`,
    'one that is defined outside its class': `struct name { name(string); }; name::name(string text) { hit(text); }
    void greet(name) {} void f() { greet(secret()); }`,
    'a destructor': `struct Guard { string a; ~Guard() { hit(a); } }; void f() { auto g = new Guard; g->a = secret(); }`,
  });

  it('crosses files, and knows the standard streams', () =>
    checkFlows(
      {
        'log.h': 'class Log { public: explicit Log(std::string key); void save(); private: std::string key_; };\n',
        'log.cc': `#include "log.h"
          Log::Log(std::string key) : key_(key) {}
          void Log::save() { std::ofstream out("x"); out << "key " << key_; }`,
        'main.cc': `#include "log.h"
          int main(int count, char** words) { Log log(std::getenv("KEY")); log.save(); std::cout << words[1] << std::endl; }`,
      },
      ['FOUND io:env io:file', 'NO_FLOW io:env io:log', 'FOUND io:process io:log'],
    ));
});
