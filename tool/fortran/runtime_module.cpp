// The runtime's own functions, as Fortran sees them.

#include <fmt/core.h>

#include "fortran/fortran.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view whole_module = R"(! @mark@
module tutti
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  private
  public :: tutti_start, tutti_wait, tutti_shutdown
  public :: tutti_region, tutti_region_begin, tutti_region_add, tutti_region_end, tutti_fetch, tutti_modify
  public :: tutti_discard

  type :: tutti_region
    type(c_ptr), private :: handle = c_null_ptr
  end type

  interface
    subroutine tutti_start() bind(C)
    end subroutine
    subroutine tutti_wait() bind(C)
    end subroutine
    subroutine tutti_shutdown() bind(C)
    end subroutine
    type(c_ptr) function begin_in_c() bind(C, name="tutti_region_begin")
      import
    end function
    subroutine add_in_c(region, address, bytes) bind(C, name="tutti_region_add")
      import
      type(c_ptr), value :: region, address
      integer(c_size_t), value :: bytes
    end subroutine
    subroutine end_in_c(region) bind(C, name="tutti_region_end")
      import
      type(c_ptr), value :: region
    end subroutine
@bindings@    subroutine exit_in_c(status) bind(C, name="exit")
      import
      integer(c_int), value :: status
    end subroutine
  end interface

  ! Each takes an array that has the TARGET attribute, or else an address and a number of bytes.
@generics@
contains

  subroutine give_up(message)
    character(*), intent(in) :: message
    write (error_unit, '(2a)') 'tutti: error: ', message
    call exit_in_c(1_c_int)
  end subroutine

  type(tutti_region) function tutti_region_begin()
    tutti_region_begin%handle = begin_in_c()
  end function

  type(c_ptr) function handle_of(region)
    type(tutti_region), intent(in) :: region
    if (.not. c_associated(region%handle)) call give_up('the region is not open; set it to tutti_region_begin()')
    handle_of = region%handle
  end function

  subroutine tutti_region_end(region)
    type(tutti_region), intent(inout) :: region
    call end_in_c(handle_of(region))
    region%handle = c_null_ptr
  end subroutine

  subroutine add_bytes(region, address, bytes)
    type(tutti_region), intent(in) :: region
    type(c_ptr), value :: address
    integer(c_size_t), value :: bytes
    call add_in_c(handle_of(region), address, bytes)
  end subroutine

  ! Only through a C descriptor does gfortran see the gaps between the elements of points%x.
  logical(c_bool) function has_gaps(array) bind(C, name="")
    type(*), target, intent(in) :: array(..)
    has_gaps = size(array, kind=c_size_t) > 1 .and. .not. is_contiguous(array)
  end function

  subroutine refuse_gaps()
    call give_up('a region holds contiguous arrays, and this section has gaps; name the whole array')
  end subroutine

  ! An array is taken as a pointer, so that the compiler refuses whatever it would pass as a temporary copy.
@specifics@end module
)";

constexpr std::string_view binding =
    R"(    subroutine @action@_bytes(address, bytes) bind(C, name="tutti_@action@")
      import
      type(c_ptr), value :: address
      integer(c_size_t), value :: bytes
    end subroutine
)";

constexpr std::string_view specific = R"(
  subroutine @action@_@kind@(@region@array)
@declaration@    @type@(@kind@), pointer, asynchronous, intent(in) :: array(..)
    if (.not. associated(array)) return
    if (has_gaps(array)) call refuse_gaps()
    if (size(array, kind=c_size_t) > 0) &
      call @action@_bytes(@region@c_loc(array), size(array, kind=c_size_t) * (storage_size(array) / 8))
  end subroutine
)";

}  // namespace

std::string runtime_module() {
    const std::vector<std::pair<std::string, std::string>> types = {
        {"integer", "c_int8_t"},  {"integer", "c_int16_t"},       {"integer", "c_int32_t"},
        {"integer", "c_int64_t"}, {"logical", "c_bool"},          {"real", "c_float"},
        {"real", "c_double"},     {"complex", "c_float_complex"}, {"complex", "c_double_complex"}};
    std::string bindings;
    std::string generics;
    std::string specifics;
    for (const std::string action : {"add", "fetch", "modify", "discard"}) {
        const bool has_region = action == "add";
        bindings += has_region ? "" : fill(binding, {{"action", action}});
        generics += fmt::format("  interface tutti_{0}{1}\n    procedure :: {1}_bytes\n",
                                has_region ? "region_" : "", action);
        for (const auto& [type, kind] : types) {
            generics += fmt::format("    procedure :: {}_{}\n", action, kind);
            specifics +=
                fill(specific,
                     {{"action", action},
                      {"type", type},
                      {"kind", kind},
                      {"region", has_region ? "region, " : ""},
                      {"declaration", has_region ? "    type(tutti_region), intent(in) :: region\n" : ""}});
        }
        generics += "  end interface\n";
    }
    return fill(whole_module, {{"mark", std::string(generated_mark)},
                               {"bindings", bindings},
                               {"generics", generics},
                               {"specifics", specifics}});
}

}  // namespace tutti::tool
