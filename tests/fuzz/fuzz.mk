# `make fuzz` runs libFuzzer on each file reader for FUZZ_SECONDS, or on ONLY=NAME. tests/fuzz/readers.lua lists them.
# What it learns stays in build/fuzz/NAME, and an input that fails is saved in build/fuzz.
FUZZ_SECONDS ?= 180
# Clang objects to a null pointer plus 0, which is where every empty array ends.
FUZZ_FLAGS := -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow -w
FUZZ_LIBS = $(shell clang -print-file-name=libclang_rt.fuzzer_no_main-$$(uname -m).a) -lstdc++

.PHONY: fuzz run-fuzzer
fuzz:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang OPTIMIZE='-O1 -g $(SANITIZERS) $(FUZZ_FLAGS)' run-fuzzer

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/driver.o $(BINDING_OBJECTS) $(CORE_OBJECTS)
	@$(LINK) -o $@ $^ $(FUZZ_LIBS) $(LUA_LIBS) $(CORE_LIBS)

run-fuzzer: $(BUILD)/fuzzer
	@set -e; for reader in $(or $(ONLY),sdl 3vn lammps input); do \
	    $(HEADLESS) $< tests/fuzz/run.lua $$reader $(abspath $(BUILD)) $(FUZZ_SECONDS); done
