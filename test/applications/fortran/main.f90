program main
  use, intrinsic :: iso_c_binding
  use components; use &
    reporting, only: report
  implicit none
  type point
    real :: x, y
  end type
  real, target :: x(4), y(4), c(3, 2)
  real :: plain(8)
  type(point), target :: points(4)
  type(tutti_region) :: region
  character(16) :: fault

  call tutti_start()
  x = [1, 2, 3, 4]
  y = 10
  call saxpy(4, 2.0, x, y)
  call report('whole', y)
  call legacy(x)

  call number(2_c_size_t, 3_c_size_t, c)
  call report('second row', c(:, 2))
  call saxpy(n=2, a=100.0, y=c(1, :), x=x)
  call report('section', c(1, :))
  plain = -1
  call number(1_c_size_t, 2_c_size_t, plain(1:8:2))
  call report('beyond the extent', plain)

  call get_command_argument(1, fault)
  if (fault == 'closed') call tutti_region_add(region, x)
  region = tutti_region_begin()
  if (fault == 'stride') call tutti_region_add(region, c(1, :))
  if (fault == 'member') call tutti_region_add(region, points%y)
  call tutti_region_add(region, x)
  call tutti_region_add(region, c_loc(y), c_sizeof(y))
  call saxpy(4, 1.0, x, y)
  call saxpy(4, 1.0, x, y)
  if (fault == 'peek') call report('unfetched', y)
  call tutti_fetch(y)
  call report('fetched', y)
  call tutti_modify(x(1:2))
  x(1) = 100
  plain = 0
  call saxpy(4, 1.0, x, plain(2:8:2))
  call report('copied out', plain)
  call saxpy(4, 1.0, 1000 * plain(2:8:2), y)
  call tutti_wait()
  call tutti_region_end(region)
  call report('ended', y)
  call tutti_shutdown()
end program
