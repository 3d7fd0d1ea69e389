submodule (reporting) body
contains
  module procedure report
#include "style.inc"
    print style, title, nint(values)
  end procedure
end submodule
