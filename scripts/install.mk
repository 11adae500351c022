# Installing, and making the archive and the package.

PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
LIBDIR = $(PREFIX)/lib
DATADIR = $(PREFIX)/share
ZSHDIR = $(DATADIR)/zsh/site-functions
VERSION := $(shell sed -n 's/.*LUDEX_VERSION "\(.*\)"/\1/p' include/ludex/cli/command.h)
MANUALS := $(patsubst %,%.1,$(filter-out %.so,$(PROGRAMS)))
PLACES = DESTDIR="$(DESTDIR)" BINDIR="$(BINDIR)" LIBDIR="$(LIBDIR)" DATADIR="$(DATADIR)" ZSHDIR="$(ZSHDIR)"

.PHONY: install uninstall dist deb distcheck

all: $(MANUALS)

$(BUILD)/ludex.1 $(BUILD)/ludex-draw.1: %.1: %
	$(call SAY,MAN,$@) $< manual > $@

$(filter-out %/ludex.1 %/ludex-draw.1,$(MANUALS)):
	@mkdir -p $(@D)
	@echo '.so man1/ludex.1' > $@

install: all ## install the programs, ludex.so, manuals and completion; takes PREFIX and DESTDIR
	@$(PLACES) scripts/install.sh install $(PROGRAMS) $(MANUALS)

uninstall: ## remove what install put there
	@$(PLACES) scripts/install.sh uninstall $(sort $(PROGRAMS) $(MANUALS) $(addprefix $(BUILD)/ludex-,draw draw.1 serve serve.1))

dist: ## make the source archive build/ludex-VERSION.tar.gz
	@scripts/dist.sh $(BUILD) ludex-$(VERSION)

deb: all needs-draw needs-serve needs-deb ## make a Debian package in build/
	@rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR='$(abspath $(BUILD))/deb/debian/ludex' BINDIR=/usr/bin LIBDIR=/usr/lib \
	    DATADIR=/usr/share ZSHDIR=/usr/share/zsh/vendor-completions > /dev/null
	@scripts/deb.sh $(BUILD)/deb $(VERSION)

distcheck: needs-distcheck ## build from the archive, a clone and the package, and use each
	$(PYTHON) -B -m unittest discover -s tests/programs -p distribution.py
