# Everything that the Makefile does once the system's packages are in place.

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
            -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
TEST_WARNINGS := -Wall -Wextra -Wno-unused-parameter
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -Iinclude $(CPPFLAGS)
# Fused multiply-add changes the last bits of a chance, and so the catalog's digest.
COMPILE = $(CC) $(LANGUAGE) -ffp-contract=off -pthread -fPIC -fvisibility=hidden $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBRARIES := -lsqlite3 -lcsv -ledit -ljansson -lxlsxwriter -lgmp -lunistring -lpcre2-8 -lm $(LDLIBS)

FAMILIES := $(filter-out catalog,$(basename $(notdir $(wildcard schema/*.sql))))
MAINS := src/cli/main.c src/cli/main_generator.c src/query/extension.c
# Without the drawing libraries, everything but ludex-draw and ludex-serve is built.
DRAW_PACKAGES := cairo pangocairo gdk-pixbuf-2.0 librsvg-2.0 fontconfig zlib
DRAW_FLAGS := $(patsubst -I%,-isystem%,$(shell pkg-config --cflags $(DRAW_PACKAGES) 2>/dev/null))
DRAW_LIBRARIES = $(shell pkg-config --libs $(DRAW_PACKAGES))
DRAW_SOURCES := $(filter-out src/draw/plan_%,$(wildcard src/draw/*.c))
# ludex-serve needs those, and libmicrohttpd.
CAN_SERVE := $(and $(DRAW_FLAGS),$(shell pkg-config --modversion libmicrohttpd 2>/dev/null))
WEB_SOURCES := $(wildcard src/web/*.c)
HEAVY_SOURCES := $(DRAW_SOURCES) $(WEB_SOURCES) src/cli/main_draw.c src/cli/main_serve.c
HEAVY_OBJECTS := $(HEAVY_SOURCES:%.c=$(BUILD)/%.o)
SOURCES := $(sort $(wildcard src/*/*.c))
EMBEDDED := $(sort $(wildcard schema/*.sql sql/*/*.sql data/*.txt web/*))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(MAINS) $(HEAVY_SOURCES),$(SOURCES))) $(BUILD)/embedded.o
PROGRAMS := $(BUILD)/ludex $(BUILD)/ludex.so $(FAMILIES:%=$(BUILD)/ludex-gen-%) \
            $(if $(DRAW_FLAGS),$(BUILD)/ludex-draw) $(if $(CAN_SERVE),$(BUILD)/ludex-serve)
UNIT_TESTS := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_*.c))
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
# The slowest start first, so that no core is left idle at the end. SKIP names those to leave out,
# here and among the unit tests.
SLOW_TESTS := verify serve faults database stopping compatibility docs limits
PROGRAM_TESTS := $(patsubst tests/programs/test_%.py,%,$(wildcard tests/programs/test_*.py))
CHOSEN_TESTS := $(filter-out $(SKIP),$(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(PROGRAM_TESTS)))
TEST_SOURCES := $(wildcard tests/*/*.c)
C_FILES := $(SOURCES) $(TEST_SOURCES) $(wildcard include/ludex/*/*.h tests/*/*.h)

# Prints one short line for a step; V=1 shows the commands instead.
SAY = $(if $(V),,@echo "  $(1) $(2)";)

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all help catalog test test-programs sanitize current oldest-reader release-check coverage lint format samples docs pictures fuzz spreadsheets browser bench clean FORCE

all: $(PROGRAMS) ## build the programs into build/

help: ## list these targets
	@echo "  setup        install missing packages; may lead other targets: make setup test"
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' scripts/build.mk scripts/install.mk | \
	    while IFS='|' read -r name text; do printf '  %-12s %s\n' "$$name" "$$text"; done

needs-%: FORCE
	@scripts/packages.sh check $*

# Building

$(BUILD)/src/%.o: src/%.c scripts/build.mk | needs-build
	@mkdir -p $(@D)
	$(call SAY,CC,$<) $(COMPILE) $(WARNINGS) -c $< -o $@

$(BUILD)/embedded.c: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	$(call SAY,EMBED,schema sql data web) scripts/embed.sh $(EMBEDDED) > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c | needs-build
	$(call SAY,CC,$<) $(COMPILE) -c $< -o $@

$(BUILD)/libludex.a: $(OBJECTS)
	@rm -f $@
	$(call SAY,AR,$@) $(AR) rcs $@ $^

$(BUILD)/ludex: $(BUILD)/src/cli/main.o $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $^ $(LIBRARIES) -o $@

$(BUILD)/ludex-gen-%: src/cli/main_generator.c $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $(LANGUAGE) $(WARNINGS) -DFAMILY='"$*"' $^ $(LIBRARIES) -o $@

$(HEAVY_OBJECTS) $(HEAVY_SOURCES:%=lint/%): LANGUAGE += $(DRAW_FLAGS)

$(BUILD)/ludex-draw: $(patsubst %.c,$(BUILD)/%.o,src/cli/main_draw.c $(DRAW_SOURCES)) $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $^ $(DRAW_LIBRARIES) $(LIBRARIES) -o $@

$(BUILD)/ludex-serve: $(filter-out %/main_draw.o,$(HEAVY_OBJECTS)) $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $^ -lmicrohttpd $(DRAW_LIBRARIES) $(LIBRARIES) -o $@

# These are compiled again, to call the SQLite of the program that loads them.
GUEST_SOURCES := extension functions function mode regexp series aggregates tool_table
$(BUILD)/ludex.so: $(GUEST_SOURCES:%=src/query/%.c) $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $(LANGUAGE) $(WARNINGS) -DLUDEX_EXTENSION -shared -fPIC \
	    -fvisibility=hidden $^ $(filter-out -lsqlite3 -lxlsxwriter -ledit,$(LIBRARIES)) -o $@

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/tests/*/*.d)

include scripts/install.mk

# The catalog

catalog: all ## write and check ludex.db, export its views to exports/, show the fairest boards
	$(BUILD)/ludex generate
	$(BUILD)/ludex verify --format table --columns family,check,passed,items
	$(BUILD)/ludex export --all
	@echo; echo "The fairest boards for the usual game, with four horses scratched:"
	$(BUILD)/ludex query horse_boards --where 'scratches = 4' --rank-by l2 --limit 5 \
	    --columns label,min_win,max_win,l2,expected_rolls --digits 4 --format table

samples: all ## rewrite the samples in exports/samples/
	scripts/samples.sh $(BUILD)/ludex exports/samples

docs: all ## rewrite docs/schema.md from the catalog
	scripts/schema.sh $(BUILD)/ludex > $(BUILD)/schema.md && mv $(BUILD)/schema.md docs/

pictures: all needs-draw ## redraw the README's pictures in docs/pictures/
	scripts/pictures.sh $(BUILD)/ludex docs/pictures

# Checking

$(BUILD)/tests/%.o: tests/%.c scripts/build.mk | needs-build needs-test
	@mkdir -p $(@D)
	$(call SAY,CC,$<) $(COMPILE) $(TEST_WARNINGS) -c $< -o $@

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/tests/unit/support.o $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $^ -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/unit/test_faults: $(BUILD)/tests/unit/faulty_disk.o

$(BUILD)/tests/fuzz/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(BUILD)/libludex.a
	$(call SAY,LINK,$@) $(LINK) $^ $(LIBRARIES) -o $@

replay/%: $(BUILD)/tests/fuzz/replay_%
	@$< tests/fuzz/$*/*

# Its report is printed at once, so that those of several do not mix.
run/%: $(BUILD)/tests/unit/test_%
	@report=$$($< 2>&1); status=$$?; printf '%s\n%s\n' $< "$$report"; exit $$status

test: $(FUZZERS:%=replay/%) $(addprefix run/,$(filter-out $(SKIP),$(UNIT_TESTS)))
test: test-programs ## run the tests of the modules and of the programs

test-programs: all needs-test needs-shell needs-draw needs-serve
	@cd tests/programs && printf 'test_%s.py\n' $(CHOSEN_TESTS) | LUDEX_BUILD='$(abspath $(BUILD))' \
	    xargs -n 1 -P $(CORES) sh -c 'report=$$($(PYTHON) -B -m unittest $$0 2>&1); status=$$?; \
	                                  printf "%s\n%s\n" $$0 "$$report"; exit $$status'
	@rm -rf $(BUILD)/tests/catalogs

sanitize: ## run the tests under AddressSanitizer and UBSan
	@$(MAKE) test BUILD=$(BUILD)/sanitize \
	    CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

current: ## run the tests with conda-forge's newest gcc and SQLite, or SQLITE=3.37.1; needs micromamba
	+@scripts/current.sh '$(abspath $(BUILD))/current$(SQLITE)' $(SQLITE)

oldest-reader: all ## read every view with the shell of SQLite 3.9.2; needs micromamba
	test -d $(BUILD)/oldest || micromamba create --yes --quiet --prefix $(abspath $(BUILD))/oldest \
	    --override-channels --channel conda-forge sqlite=3.9.2
	LUDEX_BUILD=$(abspath $(BUILD)) SQLITE_SHELL=$(abspath $(BUILD))/oldest/bin/sqlite3 \
	    $(PYTHON) -B -m unittest discover -s tests/programs -p test_order.py

release-check: ## what CI leaves out: distcheck, the oldest and newest SQLite, the slow checks
	@$(MAKE) distcheck
	@$(MAKE) oldest-reader
	@$(MAKE) current SQLITE=3.37.1
	@$(MAKE) current
	@$(MAKE) sanitize
	@$(MAKE) lint ANALYZER_NODES=225000

coverage: needs-coverage ## run the tests, and report the lines that they reach
	@rm -f $(BUILD)/coverage/*.gcda $(BUILD)/coverage/*/*/*.gcda
	@$(MAKE) test CC=gcc BUILD=$(BUILD)/coverage \
	    CFLAGS='-O1 -g --coverage -fprofile-update=atomic'
	gcovr --filter src/ $(BUILD)/coverage --html-details $(BUILD)/coverage/index.html --txt

lint: needs-lint needs-draw needs-serve $(OBJECTS) $(HEAVY_OBJECTS)
lint: $(addprefix lint/,$(SOURCES) $(TEST_SOURCES)) ## check layout, layers, clang-tidy, warnings
	$(call SAY,FORMAT,every C file) clang-format --dry-run --Werror $(C_FILES)
	scripts/layers.sh
	$(call SAY,NM,every object) scripts/objects.sh $(filter-out %/embedded.o,$(OBJECTS) $(HEAVY_OBJECTS))
	shellcheck scripts/*.sh .ci/run
	shellcheck --shell bash completion/ludex.bash
	flake8 --max-line-length 110 bench tests
	mypy --strict --cache-dir $(BUILD)/mypy bench/*.py

# How many states the analyzer may explore in a function. Its own 225000 takes four times as long.
ANALYZER_NODES ?= 40000
TIDY_FLAGS = $(LANGUAGE) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

lint/src/%: needs-lint needs-build
	$(call SAY,LINT,src/$*) \
	    $(CC) $(LANGUAGE) $(WARNINGS) -Werror -DFAMILY='"dice"' -fsyntax-only src/$* && \
	    clang-tidy --quiet src/$* -- $(TIDY_FLAGS) $(WARNINGS) -DFAMILY='"dice"'

lint/tests/%: needs-lint needs-build needs-test
	$(call SAY,LINT,tests/$*) clang-tidy --quiet tests/$* -- $(TIDY_FLAGS)

format: needs-format ## lay out all C files
	@clang-format -i $(C_FILES)

FUZZ_SECONDS ?= 60

fuzz: needs-fuzz ## run each libFuzzer target for FUZZ_SECONDS; ONLY=reader runs one
	@$(MAKE) $(addprefix fuzz/,$(or $(ONLY),$(FUZZERS))) CC=clang BUILD=$(BUILD)/fuzz \
	    CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

fuzz/%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/libludex.a
	$(call SAY,LINK,$(BUILD)/fuzz_$*) $(LINK) -fsanitize=fuzzer $^ $(LIBRARIES) -o $(BUILD)/fuzz_$*
	@mkdir -p $(BUILD)/corpus/$*
	$(BUILD)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/ $(BUILD)/corpus/$* tests/fuzz/$* $(wildcard tests/data/$*)

spreadsheets: all needs-spreadsheets ## open CSV and XLSX output in LibreOffice, and compare every cell
	LUDEX_BUILD=$(abspath $(BUILD)) $(PYTHON) -B -m unittest discover -s tests/programs -p libreoffice.py

browser: all needs-serve needs-browser ## drive headless Chromium through the pages; SHOTS=DIR keeps screenshots
	LUDEX_BUILD=$(abspath $(BUILD)) LUDEX_SHOTS=$(abspath $(SHOTS)) $(PYTHON) -B -m unittest discover -s tests/programs -p browser.py

bench: all needs-bench needs-shell needs-draw needs-serve ## measure speed and memory beside their baselines
	$(PYTHON) -B bench/bench.py $(BUILD) $(ONLY)

clean: ## remove build/
	rm -rf $(BUILD)
