import { checkEdges } from '../support';

describe('Go up to 1.26', () => {
  it('reads `new` of a value beside `new` of a type', () =>
    checkEdges(`
      -- cart.go --
      package shop
      type Cart struct{ Next *Cart }
      type Carts[T any] = []T
      func (Cart) Total() int { return 1 }
      func Open() Cart { return Cart{} } // => Cart
      var main Cart
      func Run(cart Cart, carts Carts[Cart]) {
        new(Open()).Total() // => Open, Cart.Total
        new(cart).Total() // => Cart.Total
        new(main.Next).Total() // => references main, references Cart.Next, Cart.Total
        new(carts[0]).Total() // => Cart.Total
        new(Cart).Total() // => Cart.Total
        _ = new(cart.Total() + 1) // => Cart.Total
        _ = new([]Cart{Open()}) // => Open
        _, _, _ = new([]Cart), new(struct{ a int }), make(map[string]func(), 1)
      }`));

  it('reads calls of functions that are named like the built-in ones', () =>
    checkEdges(`
      -- cart.go --
      package shop
      func make(a, b int) int { return a }
      func Run() { make(1, 2) } // => make`));
});
