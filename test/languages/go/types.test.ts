import assert from 'node:assert/strict';
import { checkEdges } from '../support';

const ITEM = `
      -- item.go --
      package p
      type Item struct{ Next *Item; OnDone func() *Item }
      func (i *Item) Go() {}
      func find() (int, *Item, error)
      -- use.go --
      package p`;

describe('Go types', () => {
  it('types variables from results, ranges, switches and channels', () =>
    checkEdges(`${ITEM}
      type Items []*Item
      func run(all Items, byName map[string][]Item, queue <-chan Item, value any, more ...Item) (last Item) {
        _, found, err := find() // => find
        found.Next.OnDone().Go(); err.Error() // => Item.OnDone, Item.Go
        for _, item := range all[1:] { item.Go() } // => Item.Go
        if list, ok := byName["a"]; ok { list[0].Go() } // => Item.Go
        for item := range queue { item.Go() } // => Item.Go
        select { case item := <-queue: item.Go() } // => Item.Go
        switch value := value.(type) {
        case *Item: value.Go() // => Item.Go
        case string, nil: value.Go()
        }
        value.(*Item).Go() // => Item.Go
        append(make([]Item, 0), more...)[0].Go() // => Item.Go
        defer func() { new(Item).Go() }() // => Item.Go
        { found := found.OnDone; found().Go() } // => Item.Go
        (*Item).Go(found) // => Item.Go
        last.Go() // => Item.Go
      }
    `));

  it('tells the keys of a struct from those of a map', () =>
    checkEdges(`${ITEM}
      const Next = 1
      type Table map[int]Item
      var table = Table{ // => Table
        Next: {}, // => references Next
        2: {Next: nil}, // => references Item.Next
      }
      func run() {
        for _, test := range []struct{ item Item; check func() }{} { test.item.Go(); test.check() } // => Item.Go, run.check
      }
    `));

  it('promotes the shallowest member, and gives a named type no methods of the one it is made from', () =>
    checkEdges(`${ITEM}
      import "sync"
      type Deep struct{ Item }
      type Near struct{}
      func (Near) Go() {}
      type Both struct{ Deep; *Near; sync.Mutex } // => extends Deep, extends Near
      type Made Item
      type Same = Item
      type Handler func() Item
      func run(both Both, made Made, same Same, handlers []Handler, i int) {
        both.Go(); both.Lock() // => Near.Go
        both.Deep.Go() // => Item.Go
        made.Next.Go() // => Item.Go
        made.Go() // => ?Go
        same.Go() // => Item.Go
        handlers[i]().Go() // => Item.Go
        Handler(nil)().Go() // => Handler, Item.Go
      }
    `));

  it('infers type arguments', () =>
    checkEdges(`${ITEM}
      import ("iter"; "maps"; "slices"; "sync/atomic")
      type Runner interface{ Go() }
      type Box[T Runner] struct{ value T }
      func (b *Box[V]) Get() V { b.value.Go(); return b.value } // => Runner.Go
      func First[S ~[]E, E any](all []E) E
      func Zero[T any](int) T
      func Map[A, B any](all []A, f func(A) B) []B
      func run(box Box[*Item], all []Item, byName map[string]Item, each iter.Seq2[int, Item], held atomic.Pointer[Item]) {
        box.Get().Go() // => Box.Get, Item.Go
        First(slices.Clone(all)).Go() // => First, Item.Go
        Zero[Item](1).Go() // => Zero, Item.Go
        Map([]int{}, func(int) Item { panic(1) })[0].Go() // => Map, Item.Go
        for item := range maps.Values(byName) { item.Go() } // => Item.Go
        for _, item := range each { item.Go() } // => Item.Go
        held.Load().Go() // => Item.Go
      }
    `));

  it('finds the interfaces that a type satisfies, by names and signatures', async () => {
    const { graph } = await checkEdges(`
      -- a.go --
      package p
      import ("context"; "io")
      type Reader interface{ Read(context.Context) (int, error) }
      type Closer interface{ Close() }
      type Both interface{ Reader; Closer }
      type Store interface{ Close(); Save() }
      type File struct{} // => implements Reader, implements Closer, implements Both
      func (File) Read(ctx context.Context) (n int, err error) // => overrides Reader.Read
      type Wrong struct{} // => no implements
      func (Wrong) Read(io.Reader) (int, error) // => no overrides
      type Base struct{}
      func (Base) Save() {}
      type Outer struct{ Base; Other }
      type Other struct{ Base }
      func (Outer) Close() {} // => overrides Closer.Close, overrides Store.Close
      -- b.go --
      package p
      func (*File) Close() {} // => overrides Closer.Close
    `);
    const overridden = graph.node('a.go#Base.Save')!.outgoing.filter(({ kind }) => kind === 'overrides');
    assert.deepEqual(
      overridden.map(({ to }) => to.symbol.id),
      ['a.go#Store.Save'],
    );
  });

  it('leaves a gap only where one of our types may be behind a call', () =>
    checkEdges(`${ITEM}
      import ("net/http"; "github.com/samber/lo")
      func run(item Item, client http.Client, value any) {
        http.NewRequest(item).Go(); client.Do(item).Body.Go()
        lo.Must(item).Go() // => ?Go
        value.(interface{ Go() }).Go() // => ?Go
      }
    `));

  it('leaves a gap for a method that an interface of ours embeds from outside', () =>
    checkEdges(`${ITEM}
      import "github.com/acme/jobs"
      type Worker interface{ jobs.Runner; Stop() }
      func run(worker Worker) { worker.Go().Wait(); worker.Stop() } // => ?Go, Worker.Stop
    `));

  it('ends on types that lead back to themselves', () =>
    checkEdges(`${ITEM}
      type A struct{ *B }
      type B struct{ *A }
      type C D
      type D C
      type I interface{ I }
      var x, y = y, x
      func run(a A, c C, i I) { a.Go(); c.Stop(); i.On(); x.Off() } // => ?Go, ?Stop, ?On, ?Off
    `));
});
