"""From a position to its `Analysis`, in exact integers: reduce, count, combine."""
