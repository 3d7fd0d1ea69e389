character(*), parameter :: style = '(a, *(1x, i0))'
