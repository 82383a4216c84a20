import { checkEdges } from '../support';

describe('Ruby: `new` on a constant that renames a class', () => {
  it('calls the class that the constant holds, and never the constant', () =>
    checkEdges(`
      -- shop.rb --
      class Cart
        def initialize = nil
      end
      Basket = Cart
      Clock = Gems::Clock
      def open
        Basket.new # => Cart, Cart.initialize
        Clock.new
      end
    `));
});
