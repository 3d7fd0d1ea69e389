module reporting
  implicit none
  interface
    module subroutine report(title, values)
      character(*), intent(in) :: title
      real, intent(in) :: values(:)
    end subroutine
  end interface
end module
