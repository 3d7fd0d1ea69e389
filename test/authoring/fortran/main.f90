program main
  use, intrinsic :: iso_c_binding
  use components
  implicit none
  real(c_double) :: x(2, 2) = reshape([1, 2, 3, 4], [2, 2]), total
  complex :: z(2) = [(1, 2), (3, 4)], square
  complex(c_double_complex) :: wide(1) = (1, 2)
  real :: reals(2) = [1, 2]
  real, target :: cells(3)
  integer :: integers(2) = [3, 4]
  logical(c_bool) :: is_negative
  type(Body) :: bodies(2)
  type(Weigh_1) :: weights
  character(*), parameter :: style = '(a, *(1x, i0))'

  is_negative = add_up(4_c_long, 1, .true._c_bool, x, total)
  print '(a, 1x, l1, 1x, i0)', 'add_up', is_negative, nint(total)
  square = turn(2, (0.0, 2.0), z)
  print style, 'turn', nint([square%re, square%im, z(2)%re, z(2)%im])
  bodies(2)%place(3, 1) = 5
  weights%body%place(1, 2) = 7
  weights%n_1 = 10
  weights%N_2 = 1000
  print style, 'weigh', nint(weigh(2, bodies, weights))
  print style, 'digits', digits(1, 2, 3, 4, 5, 6)
  print '(2a)', 'last_of ', last_of(3, 'abc')
  cells = [1, 2, 3]
  call bump(Row(2, c_loc(cells)), 10.0)
  print style, 'bump', nint(cells)
  call algebra_grow(2, 3.0, reals)
  call algebra_grow(1, (0.0_c_double, 1.0_c_double), wide)
  call algebra_grow_int(2, 2, integers)
  print style, 'grow', nint(reals), nint(wide%re), integers
  call legacy()
  if (command_argument_count() > 0) call algebra_grow(0, 3.0, reals)
end program
