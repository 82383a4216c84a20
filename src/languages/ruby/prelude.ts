/**
 * The core classes that carry a workspace's values, or that a workspace extends or reopens. None lists its methods: any
 * other name on one of them is outside code, and resolve/results.ts says what the methods of collections give.
 * `type_member` declares a type parameter, as it does in Sorbet's descriptions of libraries.
 */
export const PRELUDE = `
class BasicObject; end
class Object; end
module Kernel; end
class Module; end
class Class; end
module Comparable; end
module Enumerable; end
module Forwardable; end
module Singleton; end

class NilClass; end
class TrueClass; end
class FalseClass; end
class Numeric; end
class Integer < Numeric; end
class Float < Numeric; end
class String; end
class Symbol; end
class Regexp; end
class Range; include Enumerable; end
class Proc; end
class Struct; end
class Data; end

class Array; include Enumerable; Element = type_member; end
class Set; include Enumerable; Element = type_member; end
class Hash; include Enumerable; Key = type_member; Value = type_member; end

class Exception; end
class StandardError < Exception; end
class RuntimeError < StandardError; end
class ArgumentError < StandardError; end
class TypeError < StandardError; end
class NameError < StandardError; end
class KeyError < StandardError; end
class IOError < StandardError; end
class NotImplementedError < Exception; end
`;
