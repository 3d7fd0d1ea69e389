// The fragments that a makefile is made of.
#pragma once

#include <string_view>

namespace tutti::tool::make_rules {

constexpr std::string_view head = R"make(# @mark@
# Add flags through CPPFLAGS, CFLAGS, CXXFLAGS, NVCCFLAGS, LDFLAGS and LDLIBS, and ccache through LAUNCHER.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all clean FORCE

tutti_hash := \#
TUTTI = @tutti@
NVCC ?= nvcc
NM ?= nm
OBJCOPY ?= objcopy
tutti_flags = @compile_flags@
tutti_library_folders = @library_folders@
tutti_libraries = @libraries@
@platform@
all: @program@

# Each step records its command, and runs again when that has changed.
quoted = '$(subst ','\'',$1)'
differs = $(subst =$1,,=$2)$(subst =$2,,=$1)
if_changed = $(if $(call differs,$(strip $(file <tutti-glue/$1.command)),$(strip $(command.$1))),FORCE)
define run
$2 $(command.$1)
@printf '%s' $(call quoted,$(command.$1)) > tutti-glue/$1.command
endef

# nvcc takes each option only once, and can find the native architecture only beside a GPU.
nvcc_architecture = $(filter -arch% -gencode% --gpu-architecture% --generate-code%,$1)
nvcc_defaults = $(if $(filter -O% --optimize%,$1),,-O2) \
    $(if $(call nvcc_architecture,$1),,@architecture@)

# Flags given to make change a variant's speed, so they become part of the key to its models.
code_flags = $(filter-out -W% -Xcompiler=-W% -g -pedantic%,$1)
checksum = $(if $1,$(firstword $(shell printf '%s' $(call quoted,$1) | cksum)))
flags_key = -D$1=$(call checksum,$(call code_flags,$2))
flags_keys := $(call flags_key,TUTTI_HOST_FLAGS,$(CPPFLAGS) $(CFLAGS) $(CXXFLAGS)) \
    $(call flags_key,TUTTI_NVCC_FLAGS,$(CPPFLAGS) $(NVCCFLAGS))
)make";

constexpr std::string_view native_architecture = "$(if $(wildcard /dev/nvidiactl),-arch=native)";

constexpr std::string_view compile_rule = R"make(
flags.@name@ = @flags@
command.@name@ = @compiler@ @defaults@ $(tutti_flags) $(flags.@name@) \
    -MD -MP -MF tutti-glue/@name@.d -c @source_word@ -o tutti-glue/@name@.o
tutti-glue/@name@.o: @source@ $(call if_changed,@name@)
	$(call run,@name@,$(LAUNCHER))
)make";

// Make's own choice of a compiler is f77.
constexpr std::string_view fortran_head = R"make(
ifeq ($(origin FC),default)
FC = gfortran
endif
MODULE_FLAGS ?= -Jtutti-glue
)make";

// The generated modules are free-form Fortran 2018, and a component may have the name of an intrinsic.
constexpr std::string_view own_fortran_flags = "-w $(filter-out -std=% -ffixed-form,$(FFLAGS))";

constexpr std::string_view fortran_rule = R"make(
command.@name@ = @compiler@ -O2 $(MODULE_FLAGS) @flags@ \
    -c @source_word@ -o tutti-glue/@name@.o
tutti-glue/@name@.o: @prerequisites@ $(call if_changed,@name@)
	$(call run,@name@)
)make";

// Inline functions and templates are renamed too: under one name, the linker would keep only one value's
// code.
constexpr std::string_view renaming_rule = R"make(
# This is one of several copies of a source, so all that it defines gets another name, the glue apart.
tutti-glue/@name@.tuned.o: @objects@
	$(NM) -P --defined-only $^ > tutti-glue/@name@.defined.symbols
	awk 'NF > 2 && $$2 !~ /^[tdbr]$$/ && $$1 !~ /^(_Z[A-Z]*[0-9]+)?tutti_/ && !seen[$$1]++ \
	    { print $$1, $$1 "@suffix@" }' tutti-glue/@name@.defined.symbols > tutti-glue/@name@.symbols
	$(OBJCOPY) --redefine-syms=tutti-glue/@name@.symbols tutti-glue/@name@.o $@
-include tutti-glue/@name@.d
)make";

constexpr std::string_view link_rule = R"make(
command.@name@ = @compiler@ $(tutti_library_folders) $(LDFLAGS) @objects@ -o @program_word@ \
    @flags@ $(LDLIBS) $(tutti_libraries)
@program@: @objects@ $(call if_changed,@name@)@folder@
	$(call run,@name@)
)make";

// A compiler reads the flags with @FILE, in which a backslash makes any character plain.
constexpr std::string_view handing_over = R"make(
@name@.o: tutti-glue/tutti-library.o makefile
	cp tutti-glue/tutti-library.flags @name@.ldflags
	printf '%s\n' -I$(call quoted,$(CURDIR)) $(tutti_flags) -Wno-unknown-pragmas | sed 's/[^[:alnum:]_.,=/+-]/\\&/g' > @name@.cflags
	cp $< $@
@training@
clean:
	rm -f @name@.o @name@.cflags @name@.ldflags @name@-train tutti-glue/*.o tutti-glue/*.command
)make";

constexpr std::string_view tail = R"make(
objects = @objects@
training_objects = @training_objects@
@links@
clean:
	rm -f @programs@ tutti-glue/*.o tutti-glue/*.d tutti-glue/*.command tutti-glue/*.symbols tutti-glue/*mod

# Compose again when something that the glue was made from has changed, or a descriptor has come or gone.
# Make then starts over, and must not go round a second time.
ifeq ($(MAKE_RESTARTS)$(if $(filter-out clean,$(MAKECMDGOALS)),,$(MAKECMDGOALS)),)
inputs = @inputs@
descriptor_patterns = @patterns@
tutti-glue/composed.mk: $(inputs) $(if $(filter @count@,$(words $(filter %.xml,$(wildcard $(descriptor_patterns))))),,FORCE)
	$(TUTTI) compose @main@
	@touch $@
$(inputs):
include tutti-glue/composed.mk
endif

-include $(objects:.o=.d) $(training_objects:.o=.d)
)make";

}  // namespace tutti::tool::make_rules
