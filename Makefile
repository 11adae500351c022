# `make help` lists the targets.

export CC CPPFLAGS PYTHON
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
MAKEFLAGS += --no-print-directory

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other goals run in a second make, which starts only when the packages are there.
GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup after-setup $(GOALS)

setup:
	@scripts/packages.sh install build shell test $(or $(GOALS),lint bench)

ifneq ($(GOALS),)
$(GOALS): after-setup ; @:
after-setup: setup
	@$(MAKE) $(GOALS)
endif

else
include scripts/build.mk
endif
