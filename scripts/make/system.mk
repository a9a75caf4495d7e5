# This folder holds the parts of the build that the Makefile includes or calls:
#   install.mk    installs, with man-page, completion.bash and the templates *.in
#   lint.mk       formats and checks the code, with check-includes
#   python.mk     builds the Python package's library, for wheel_hook.py
#   textbook.mk   builds nqueens-textbook
#   commit-name   names the commit that is being built
#   embed         turns the GPU's source files into C strings
#
# This file sets whatever depends on the system that the compiler builds for. macOS comes with make
# 3.81, so everything that `make`, `make check` and `make install` read must work with that version.
TRIPLE := $(subst -, ,$(shell $(CC) -dumpmachine))
ARCHITECTURE := $(patsubst arm64%,aarch64,$(firstword $(TRIPLE)))
MAJOR := $(firstword $(subst ., ,$(VERSION)))

OPENMP_CFLAGS := -fopenmp
OPENMP_LDFLAGS := -fopenmp

ifeq ($(filter darwin% macos%,$(TRIPLE)),)
  SHARED_NAME := libnqueens.so
  SONAME := $(SHARED_NAME).$(MAJOR)
  SHARED_FILE := $(SHARED_NAME).$(VERSION)
  LOADED_AS := $(SONAME)
  SHARED_FLAGS := -shared -Wl,-soname,$(LOADED_AS)
  OPENMP_ADVICE := Use gcc, or install the runtime for clang: libomp-dev with apt, libomp-devel with dnf.
else
  SHARED_NAME := libnqueens.dylib
  SONAME := libnqueens.$(MAJOR).dylib
  SHARED_FILE := libnqueens.$(VERSION).dylib
  LOADED_AS := @rpath/$(SONAME)
  SHARED_FLAGS := -dynamiclib -Wl,-install_name,$(LOADED_AS) -Wl,-current_version,$(VERSION)
  CALLER_LDFLAGS := -Wl,-rpath,$${libdir}
  OPENMP_ADVICE := Run "brew install libomp", or set LIBOMP to the prefix of another copy.

  # Apple's clang compiles OpenMP, but has no runtime, and refuses a plain -fopenmp.
  ifneq ($(findstring clang,$(shell $(CC) --version)),)
    ifndef LIBOMP
      LIBOMP := $(or $(shell brew --prefix libomp 2>/dev/null),/opt/homebrew/opt/libomp)
    endif
    OPENMP_CFLAGS := -Xpreprocessor -fopenmp -isystem $(LIBOMP)/include
    OPENMP_LDFLAGS := -L$(LIBOMP)/lib -Wl,-rpath,$(LIBOMP)/lib -lomp
  endif
endif
