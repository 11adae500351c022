# `make help` lists the targets.

# macOS hides the number of cores from strict POSIX, and keeps iconv in a library of its own. Its
# SQLite cannot load extensions, so Homebrew's goes first.
ifeq ($(shell uname -s),Darwin)
BREW := $(shell brew --prefix)
override CPPFLAGS += -D_DARWIN_C_SOURCE $(patsubst %,-I$(BREW)/%/include,opt/sqlite opt/libedit .)
override LDFLAGS += $(patsubst %,-L$(BREW)/%/lib,opt/sqlite opt/libedit .)
override LDLIBS += -liconv
PYTHON ?= python3
export PATH := $(BREW)/opt/sqlite/bin:$(PATH)
endif

# The system's own Python is the one sure to be able to load SQLite extensions.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
export CC CPPFLAGS PYTHON
MAKEFLAGS += --no-print-directory
CORES := $(shell getconf _NPROCESSORS_ONLN)

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other goals run in a second make, which starts only when the packages are there. It
# uses every core, unless -j says otherwise.
GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup after-setup $(GOALS)

setup:
	@scripts/packages.sh install build draw serve shell test $(or $(GOALS),lint browser bench deb distcheck coverage)

ifneq ($(GOALS),)
$(GOALS): after-setup ; @:
after-setup: setup
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES)) $(GOALS)
endif

else
include scripts/build.mk
endif
